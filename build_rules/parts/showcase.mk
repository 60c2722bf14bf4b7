# The showcase has a content folder of its own, so that the demo never waits for its bake. What ships has both.
SHOWCASE_CONTENT := docs/examples/showcase/content

.PHONY: demos-content
demos-content:
	@rm -rf build/demos && mkdir -p build/demos && cp -rp content/. $(SHOWCASE_CONTENT)/. build/demos
