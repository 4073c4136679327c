"""What a built page says about itself. Each page is parsed once, here."""
