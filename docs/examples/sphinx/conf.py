project = "The harbour"
html_baseurl = "https://example.org/"
html_static_path = ["media"]
exclude_patterns = ["_build"]

extensions = ["sitemapkit"]
sitemapkit_languages = {"en": "https://example.org/", "ar": "https://example.org/ar/"}
