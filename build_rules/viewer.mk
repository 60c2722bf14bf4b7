# The viewer for browsers: its page in build/web, and the ready-built copy from which `kiln preview --web` writes sites.
VIEWER_PAGE := $(addprefix build/web/,view.html controls.js preview.json)
WEB_LINK_view := -sEXPORTED_FUNCTIONS=_main,_malloc,_free,_remote_choice,_remote_shown,_remote_choose
# The builder looks here in a checkout as in an installation. tools/cli/site.c lists the files.
WEB_VIEWER := build/share/kiln/viewer

$(VIEWER_PAGE): build/web/%: engine/apps/view/page/%
	@install -D -m 644 $< $@

web-programs: $(VIEWER_PAGE) $(WEB_VIEWER)/licenses.txt

$(WEB_VIEWER)/licenses.txt: $(addprefix build/web/,view.html view.js controls.js kiln.js kiln.css) | build/runtime/web
	@install -D -m 644 -t $(@D) $(filter-out %.html,$^) build/web/view.wasm
	@install -m 644 $< $(@D)/index.html
	@cd build/runtime/web/licenses && tail -n +1 *.txt >'$(abspath $@)'
