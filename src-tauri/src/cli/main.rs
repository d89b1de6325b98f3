fn main() -> std::io::Result<()> {
    sidecell_service::stream::serve_stdio(&sidecell_service::Service::new(sidecell_document::home()))
}
