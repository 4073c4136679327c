"""What every layer uses: addresses, dates, language codes, typed values, diagnostics, the disk and HTTP."""
