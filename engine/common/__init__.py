"""What server and client both stand on. Nothing here opens a window or a socket."""
