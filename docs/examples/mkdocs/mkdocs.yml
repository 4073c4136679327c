site_name: The harbour
site_url: https://example.org/
theme: mkdocs
plugins: [search, sitemapkit]
