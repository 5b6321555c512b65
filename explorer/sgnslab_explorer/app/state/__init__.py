"""What a visitor has chosen or given: the URL's query, the settings that it means, and uploads."""
