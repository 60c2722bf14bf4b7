# Checks every C, Lua, shell and JavaScript file that git does not ignore, or only FILES.
LINTED := $(wildcard $(or $(FILES),$(shell git ls-files --cached --others --exclude-standard 2>/dev/null)))
LINTED_C = $(filter %.c %.h %.cpp,$(LINTED))
LINTED_LUA = $(filter %.lua,$(LINTED))
LINTED_SHELL = $(filter %.sh %.bash .ci/run,$(LINTED))
LINTED_JAVASCRIPT = $(filter %.js %.mjs,$(LINTED))
WINDOWS_ONLY := engine/gpu/d3d11 tests/d3d11 tests/windows

# The analyser's budget for each function is cut to a tenth, which keeps CI short.
TIDY_FLAGS = $(LANGUAGE) -Xclang -analyzer-config -Xclang max-nodes=22500
TIDY_MINGW := --target=$(MINGW) --sysroot=/usr/$(MINGW)
tidy_flags_for = $(or $(if $(filter tools/os/windows/%,$(1)),$(TIDY_MINGW) $(INCLUDES_windows)),\
	$(if $(filter $(WINDOWS_ONLY:=/%),$(1)),$(TIDY_MINGW) -DKILN_D3D11 $(INCLUDES_d3d11)),\
	$(call includes_for,$(1)),$(INCLUDES_engine))

.PHONY: run-lint lint-calls lint-layout lint-format lint-lua lint-shell lint-javascript
run-lint: $(if $(FILES),,lint-calls) lint-layout lint-format lint-lua lint-shell lint-javascript $(addprefix lint-tidy/,$(filter %.c,$(LINTED)))

lint-layout:
	@$(if $(LINTED_C),build_rules/check-layout.sh $(LINTED_C))

lint-format:
	@$(if $(LINTED_C),clang-format --dry-run --Werror $(LINTED_C))

lint-lua:
	@$(if $(LINTED_LUA),luacheck --quiet --no-color $(LINTED_LUA))

lint-shell:
	@$(if $(LINTED_SHELL),shellcheck --external-sources --source-path=SCRIPTDIR $(LINTED_SHELL))
	@$(if $(filter tests/%,$(LINTED_SHELL)),build_rules/check-tests.sh $(filter tests/%,$(LINTED_SHELL)))

# The shipped scripts share one page, so their types are checked together.
lint-javascript: $(if $(LINTED_JAVASCRIPT),npm-packages)
	@$(if $(LINTED_JAVASCRIPT),NODE_PATH=build/npm/node_modules build/npm/node_modules/.bin/eslint --max-warnings 0 \
		$(LINTED_JAVASCRIPT))
	@$(if $(filter build_rules/web/% engine/%,$(LINTED_JAVASCRIPT)),build/npm/node_modules/.bin/tsc --project jsconfig.json)

# Some headers come with the third-party libraries.
$(addprefix lint-tidy/,$(call sources_in,$(WINDOWS_ONLY) tools/os/windows)): | $(D3D11_HEADERS)
$(addprefix lint-tidy/,$(call sources_in,tools/shader)): | $(TOOL_ARCHIVES)

$(addprefix lint-tidy/,$(filter %.c,$(LINTED))): lint-tidy/%:
	@echo "  tidy    $*"
	@report=$$(timeout --verbose 120 clang-tidy --quiet $* -- $(TIDY_FLAGS) $(call tidy_flags_for,$*) 2>&1) || { echo "$$report"; exit 1; }

# This needs every object file, so it runs only when FILES is not given.
lint-calls: $(call objects,release,$(sort $(CLI_SOURCES) $(TOOL_SOURCES) $(ENGINE_SOURCES) $(GL_SOURCES) $(GAME_SOURCES) \
		$(VIEW_SOURCES))) | $(D3D11_ENGINE)
	@build_rules/check-calls.sh $^
	@build_rules/check-calls.sh $|
