# The targets that a person types; docs/install.md describes them. The rules behind them are in build_rules/.
VERSION := 2.0.0
JOBS ?= $(shell nproc)

.DEFAULT_GOAL := all
include $(addprefix build_rules/,compile.mk pinned.mk system.mk)
include $(sort $(wildcard build_rules/parts/*.mk))
$(eval $(pinned_prerequisites))
include $(addprefix build_rules/,programs.mk sdl2.mk d3d11.mk gl-windows.mk web.mk viewer.mk windows.mk)
include $(addprefix build_rules/,tests.mk lint.mk sdk.mk install.mk dist.mk)

TYPED := all data run dev d3d11 run-d3d11 gl-windows windows web run-web test test-unit lint bench install dist deb clean
.PHONY: $(TYPED)
ifneq ($(filter $(TYPED),$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

# $(call prepare,PACKAGE_GROUPS,TARGETS): a second make builds, since this one asked pkg-config before the set-up.
define prepare
@build_rules/install-packages.sh $(1)
+@$(MAKE) $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) $(2)
endef

# What is installed or packed goes without its parts for browsers where Emscripten cannot be had.
try_web_packages = $(if $(NO_WEB),,@build_rules/install-packages.sh web || true)

all:
	$(call prepare,build,programs)

data:
	$(call prepare,build,demo-data)

run:
	$(call prepare,build run,programs demo-data)
	@build_rules/play.sh gl $(ARGS)

dev:
	$(call prepare,build run,programs)
	@build_rules/play.sh --watch gl $(ARGS)

d3d11:
	$(call prepare,build d3d11,d3d11-programs)

run-d3d11:
	$(call prepare,build run d3d11 wine,d3d11-programs demo-data wine-prefix)
	@WINEPREFIX='$(abspath $(WINE_PREFIX))' build_rules/play.sh d3d11 $(ARGS)

gl-windows:
	$(call prepare,build d3d11,gl-windows-programs)

windows:
	$(call prepare,build d3d11 windows,windows-programs)

web:
	$(call prepare,build web,web-site)

run-web:
	$(call prepare,build web,web-programs)
	@build_rules/web/serve.sh build/web build/bin/kiln content

test:
	$(call prepare,build run d3d11 windows wine web node browser dist test,test-programs)
	+@$(MAKE) $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) test-fuzz
	@$(RUN_TESTS) $(E2E_TESTS) $(call unit_tests,asan) $(call unit_tests,tsan)

test-unit:
	$(call prepare,build run unit,unit-programs)
	@$(RUN_TESTS) $(call unit_tests,asan)

lint:
	$(call prepare,build d3d11 windows unit web node lint,--keep-going run-lint)

bench:
	$(call prepare,build run d3d11 wine web node browser unit bench,d3d11-programs wine-prefix web-programs npm-packages)
	$(call prepare,build,run-bench)

install:
	$(try_web_packages)
	$(call prepare,build run,install-files)

dist:
	$(try_web_packages)
	$(call prepare,build d3d11 windows dist,downloads)

deb:
	$(try_web_packages)
	$(call prepare,build dist,debian-package)

clean:
	rm -rf build
