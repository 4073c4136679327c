"""From entries to text. Nothing here touches the disk."""
