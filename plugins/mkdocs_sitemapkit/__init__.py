"""sitemapkit for MkDocs and ProperDocs."""

import mkdocs
from mkdocs.exceptions import ConfigurationError

# An older version would end in a traceback, since it lacks names that the plugin imports.
if [int(part) for part in mkdocs.__version__.split(".")[:2]] < [1, 6]:
    raise ConfigurationError(
        f"sitemapkit needs MkDocs 1.6, and this is {mkdocs.__version__}. Run: pip install 'sitemapkit[mkdocs]'"
    )
