"""Turn text into language packs, and measure them."""
