from sitemapkit.command.main import main

main(prog_name="sitemapkit")
