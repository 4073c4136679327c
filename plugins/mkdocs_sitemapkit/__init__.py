"""sitemapkit for MkDocs and ProperDocs."""
