# Each tests/unit/NAME_test.c is a Check program, build/tests/<variant>/NAME_test.
# Each tests/support/programs/NAME.c is a helper for the end-to-end tests, build/tests/bin/NAME.
UNIT_NAMES := $(basename $(notdir $(wildcard tests/unit/*_test.c)))
SUPPORT_SOURCES := $(wildcard tests/support/*.c)
TEST_HELPERS := $(patsubst tests/support/programs/%.c,build/tests/bin/%,$(wildcard tests/support/programs/*.c))
TEST_LIBRARIES = $(TOOL_LIBRARIES) $(ENGINE_LIBRARIES) $(shell pkg-config --libs check x11)
unit_tests = $(addprefix build/tests/$(1)/,$(UNIT_NAMES))
test_archives = $(addprefix build/obj/$(1)/,support.a tools.a engine.a) $(TOOL_ARCHIVES)

define unit_rules
build/obj/$(1)/support.a: $(call objects,$(1),$(SUPPORT_SOURCES))
	$$(archive)
build/tests/$(1)/%_test: build/obj/$(1)/tests/unit/%_test.o $(call test_archives,$(1))
	$$(call link,$(1),$$(TEST_LIBRARIES))
endef
$(foreach variant,$(VARIANTS),$(eval $(call unit_rules,$(variant))))

build/tests/bin/%: build/obj/release/tests/support/programs/%.o $(call test_archives,release)
	$(call link,release,$(TEST_LIBRARIES))

# Stands in for the device's creation, which is how it takes the GPU and the debug layer away.
build/tests/bin/device_faults.exe: $(D3D11_FAULTS) $(D3D11_ENGINE)
	$(call link,d3d11,$(D3D11_LIBRARIES) -Xlinker --wrap=D3D11CreateDevice -Xlinker --wrap=CreateDXGIFactory1)

# Wine has no reparse points, so this makes some up.
build/tests/bin/list_folder.exe: $(D3D11_LISTER)
	$(call link,d3d11,-static -Xlinker --wrap=__imp_FindNextFileW)

E2E_TESTS := $(wildcard tests/e2e/*_test.sh)
RUN_TESTS = JOBS=$(JOBS) THIRD_PARTY='$(abspath $(THIRD_PARTY))' tests/run.sh

.PHONY: unit-programs test-programs
unit-programs: $(call unit_tests,asan)

test-programs: wine-prefix programs d3d11-programs gl-windows-programs windows-programs $(addprefix build/tests/bin/,guarded_jobs.exe hold_file.exe) downloads debian-package unit-programs $(call unit_tests,tsan) \
	$(TEST_HELPERS) build/tests/bin/device_faults.exe build/tests/bin/list_folder.exe
