site_name: The harbour
site_url: https://example.org/
plugins: [search, sitemapkit]
