"""The values that flow through the package: pages in, entries and a result out."""
