"""What people decide about rejected links."""
