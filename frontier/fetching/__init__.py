"""HTTP, the address guard, robots.txt, sitemaps and feeds. Nothing here touches the database."""
