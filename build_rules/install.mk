# Installing under PREFIX, and the Debian package of the same files.
PREFIX ?= /usr/local
DEBIAN_PACKAGE = build/dist/kiln_$(VERSION)_$(shell dpkg --print-architecture).deb
# The Windows library needs MinGW, so it is installed only where it has been built, or is about to be.
INSTALLED_SYSTEMS := linux \
	$(if $(wildcard build/d3d11/kiln.dll build/gl-windows/kiln.dll)$(filter downloads test-programs test-installation,$(MAKECMDGOALS)),windows) \
	$(if $(NO_WEB),,$(if $(shell command -v emcc),web))

.PHONY: shipped-data installed-parts install-files debian-package test-installation
# Apart from build/data, where `make dev` may have left other work.
shipped-data: build/bin/kiln demos-content
	build/bin/kiln build build/demos -o build/shipped --cache build/cache --compress

installed-parts: $(PROGRAMS) $(LINUX_LIBRARIES) $(FORMAT_HEADER) $(addprefix build/runtime/,$(INSTALLED_SYSTEMS)) \
	shipped-data $(if $(filter web,$(INSTALLED_SYSTEMS)),$(WEB_VIEWER)/licenses.txt)
	@$(if $(filter web,$(INSTALLED_SYSTEMS)),,rm -rf build/runtime/web $(WEB_VIEWER); \
		echo "Built without Emscripten, so this Kiln can neither ship nor preview for browsers")

install-files: installed-parts
	@build_rules/install-files.sh $(VERSION) "$(PREFIX)" "$(DESTDIR)"
	@echo "Installed Kiln $(VERSION) under $(DESTDIR)$(PREFIX)"
	@$(if $(filter windows,$(INSTALLED_SYSTEMS)),,echo "To ship games for Windows too, run 'make d3d11' and install again")

# $(call builder_licenses,SYSTEM,FOLDER)
define builder_licenses
	@build_rules/copy-licenses.sh $(1)-builder $(2)
	@build_rules/copy-pinned-licenses.sh $(2) $(dir $(PINNED_HEADERS_$(1)))
endef

debian-package: installed-parts
	$(call builder_licenses,linux,build/licenses)
	@build_rules/make-deb.sh $(VERSION) $(DEBIAN_PACKAGE)

# What the tests build their games with.
test-programs: test-installation
test-installation: installed-parts
	@rm -rf build/tests/installed
	@build_rules/install-files.sh $(VERSION) build/tests/installed ""
