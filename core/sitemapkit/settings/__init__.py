"""What people type: options, page metadata, patterns and the values inside them."""
