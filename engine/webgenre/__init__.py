"""Turn web pages from unseen sites into typed, validated XML."""
