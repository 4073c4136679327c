"""sitemapkit for Pelican."""


def register() -> None:
    # Imported here, since Pelican imports every installed plugin, enabled or not.
    from pelican_sitemapkit import plugin

    plugin.connect()
