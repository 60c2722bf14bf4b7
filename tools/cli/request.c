#include "cli/request.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_JOBS = 1024,
    MAX_SHARDS = 100000,
    FOR_WRITERS = FOR_BUILD | FOR_WATCH,
    FOR_FOLDERS = FOR_WRITERS | FOR_CHECK,
    FOR_ALL = FOR_FOLDERS | FOR_ASSET,
};

// As typed, or the default.
typedef struct {
    const char *platform, *config, *jobs, *cache_limit, *shard, *style;
} option_texts;

// Reads the digits at `*text` and steps past them. 0 when there are none or the number is above `most`.
static uint64_t take_number(const char **text, uint64_t most) {
    if (!isdigit((unsigned char)**text)) {
        return 0;
    }
    char *end;
    uint64_t number = strtoull(*text, &end, 10);
    *text = end;
    return number <= most ? number : 0;
}

static unsigned parse_jobs(const char *command, const char *text) {
    const char *rest = text;
    uint64_t jobs = take_number(&rest, MAX_JOBS);
    if (!jobs || *rest) {
        usage_error(command, "--jobs takes a number from 1 to %d, not '%s'", MAX_JOBS, text);
    }
    return (unsigned)jobs;
}

static uint64_t parse_size(const char *command, const char *text) {
    static const char units[] = "KMGT";
    const char *rest = text;
    uint64_t size = take_number(&rest, UINT64_MAX - 1);
    const char *unit = *rest ? strchr(units, toupper((unsigned char)*rest)) : NULL;
    int shift = unit ? 10 * (int)(unit - units + 1) : 0;
    if (!size || rest[unit != NULL] || size > UINT64_MAX >> shift) {
        usage_error(command, "--cache-limit and KILN_CACHE_LIMIT take a size such as 500M or 4G, not '%s'", text);
    }
    return size << shift;
}

static void parse_shard(pipeline_options *options, const char *command, const char *text) {
    const char *rest = text;
    options->shard = (unsigned)take_number(&rest, MAX_SHARDS);
    if (*rest == '/') {
        rest++;
        options->shard_count = (unsigned)take_number(&rest, MAX_SHARDS);
    }
    if (*rest || options->shard == 0 || options->shard > options->shard_count) {
        usage_error(command, "--shard takes K/N with K from 1 to N, such as 2/4, not '%s'", text);
    }
    if (!options->cache) {
        usage_error(command, "--shard builds into the cache, so it needs --cache or KILN_CACHE");
    }
    if (options->drafts) {
        usage_error(command, "--shard builds into the cache, which keeps no draft");
    }
    if (options->pack) {
        usage_error(command, "--shard writes no pack; give --pack to the build that collects the shards");
    }
}

static const char *environment(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

static void read_words(build_request *request, option_texts *texts, const char *about, int argc, char **argv) {
    pipeline_options *options = &request->options;
    const struct {
        unsigned commands;
        cli_option option;
    } all[] = {
        { FOR_WRITERS, { "output", 'o', "OUT", "where the blobs go (build/data)", .value = &options->output } },
        { FOR_ASSET, { "output", 'o', "FILE", "the blob to write", .value = &options->blob_file } },
        { FOR_FOLDERS,
          { "platform", 0, "P", "gl, d3d11, web, or all of the project's (all)", .value = &texts->platform } },
        { FOR_ASSET, { "platform", 0, "P", "gl, d3d11 or web", .value = &texts->platform } },
        { FOR_ASSET, { "root", 0, "CONTENT", "where names start (found from SOURCE)", .value = &options->content } },
        { FOR_ALL, { "config", 0, "C", "release or debug (release)", .value = &texts->config } },
        { FOR_ASSET, { "depfile", 0, "FILE", "list what was read, for make or ninja", .value = &request->depfile } },
        { FOR_FOLDERS, { "jobs", 'j', "N", "threads (one for each core)", .value = &texts->jobs } },
        { FOR_WRITERS, { "pack", .help = "also write OUT/<platform>.pack", .flag = &options->pack } },
        { FOR_WRITERS,
          { "compress", .help = "as --pack, but smaller and slower to load", .flag = &options->compress } },
        { FOR_WRITERS | FOR_ASSET,
          { "cache", 0, "DIR", "share slow results through this folder ($KILN_CACHE)", .value = &options->cache } },
        { FOR_WRITERS | FOR_ASSET,
          { "cache-limit", 0, "SIZE", "its largest size ($KILN_CACHE_LIMIT, or 5G)", .value = &texts->cache_limit } },
        { FOR_BUILD,
          { "draft", .help = "bake light quickly and roughly, as watch does first", .flag = &options->drafts } },
        { FOR_BUILD, { "shard", 0, "K/N", "build part K of N, into the cache alone", .value = &texts->shard } },
        { FOR_WATCH,
          { "poll", .help = "look for changes, where no events come: WSL, network folders", .flag = &request->poll } },
        { FOR_WRITERS, { "explain", .help = "say why each asset was built", .flag = &request->explain } },
        { FOR_FOLDERS, { "report", 0, "FILE", "write each asset's time and size as JSON", .value = &request->report } },
        { FOR_ALL, { "diagnostics", 0, "STYLE", "text, github, msvc or json (text)", .value = &texts->style } },
        { FOR_ALL, { "warnings-as-errors", .help = "fail an asset that warns", .flag = &options->warnings_as_errors } },
        { FOR_FOLDERS, { "quiet", 'q', .help = "print no progress and no summary", .flag = &request->quiet } },
    };
    cli_option taken[sizeof all / sizeof *all];
    cli_syntax syntax = { "[CONTENT] [options]", about, taken, 0, "CONTENT", &options->content };
    for (size_t i = 0; i < sizeof all / sizeof *all; i++) {
        if (all[i].commands & request->command) {
            taken[syntax.option_count++] = all[i].option;
        }
    }
    if (request->command == FOR_ASSET) {
        syntax.usage = "SOURCE -o FILE --platform P [options]";
        syntax.operand_name = "SOURCE";
        syntax.operand = &request->source;
    }
    parse_arguments(&syntax, argc, argv);
}

static void parse_platform(build_request *request, const char *command, const char *text) {
    if (!text) {
        usage_error(command, "--platform is missing: gl, d3d11 or web");
    }
    const char *choices = request->command == FOR_ASSET ? "gl|d3d11|web" : "gl|d3d11|web|all";
    size_t chosen = PLATFORM_GL + parse_choice(command, "platform", text, choices);
    if (chosen < PLATFORM_END) {
        request->options.platforms[chosen] = true;
    }
}

void parse_request(build_request *request, command_set command, const char *about, int argc, char **argv) {
    *request = (build_request){ .command = command };
    pipeline_options *options = &request->options;
    option_texts texts = { .config = "release", .style = "text" };
    texts.cache_limit = "5G";
    if (command != FOR_ASSET) {
        options->content = "content";
        texts.platform = "all";
    }
    if (command != FOR_CHECK) {
        options->output = command == FOR_ASSET ? NULL : "build/data";
        options->cache = environment("KILN_CACHE", NULL);
        texts.cache_limit = environment("KILN_CACHE_LIMIT", texts.cache_limit);
    }
    read_words(request, &texts, about, argc, argv);

    const char *name = argv[0];
    if (command == FOR_ASSET && !options->blob_file) {
        usage_error(name, "-o FILE is missing");
    }
    options->pack = options->pack || options->compress;
    parse_platform(request, name, texts.platform);
    options->debug = parse_choice(name, "config", texts.config, "release|debug") == 1;
    options->jobs = texts.jobs ? parse_jobs(name, texts.jobs) : 0;
    options->cache_limit = parse_size(name, texts.cache_limit);
    request->style = (diagnostic_style)parse_choice(name, "diagnostics", texts.style, "text|github|msvc|json");
    if (texts.shard) {
        parse_shard(options, name, texts.shard);
    }
}
