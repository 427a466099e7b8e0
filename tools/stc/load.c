/* From PATH arguments to a checked project, and its diagnostics as text or JSON. */
#include <errno.h>
#include <string.h>

#include "cli.h"

enum cli_status cli_read_text(char **out, struct cli *cli, const char *path)
{
    const char *name = path ? path : "standard input";
    FILE *in = path ? fopen(path, "rbe") : stdin;
    if (!in)
        return cli_fail(cli, "cannot read '%s': %s", name, strerror(errno));
    struct cli_buffer buffer;
    FILE *copy = cli_buffer_open(&buffer);
    int byte = 0;
    for (size_t count = 0; count <= ST_MAX_SOURCE_SIZE && (byte = getc(in)) > 0; count++)
        fputc(byte, copy);
    int reason = ferror(in) ? errno : 0;
    if (path)
        (void)fclose(in);
    *out = cli_buffer_close(&buffer);
    if (reason)
        return cli_fail(cli, "cannot read '%s': %s", name, strerror(reason));
    return byte == 0 ? cli_fail(cli, "'%s' has zero bytes, so it is not text in UTF-8", name)
                     : CLI_GOOD;
}

enum cli_status cli_load(struct cli *cli, int first)
{
    st_error error;
    if (st_project_new(&cli->project, &cli->project_options, &error) != ST_OK)
        return cli_library_error(cli, &error);
    for (int i = first; i < cli->operand_count; i++)
        if (st_project_add_path(cli->project, cli->operands[i], &error) != ST_OK)
            return cli_library_error(cli, &error);
    if (cli->json)
        cli_json_count(cli->result, "files", st_project_file_count(cli->project));
    return CLI_GOOD;
}

/* Line and column are 0 inside the built-in library. */
st_position cli_position(st_project *project, uint32_t file, uint32_t offset)
{
    st_position position;
    if (st_project_position(&position, project, file, offset) == ST_ERROR_MEMORY)
        cli_out_of_memory();
    return position;
}

static cJSON *related_json(st_project *project, const st_diag *diag)
{
    cJSON *all = cJSON_CreateArray();
    for (size_t i = 0; i < diag->related_count; i++) {
        cJSON *related = cli_place_json(project, diag->related[i].span);
        cli_json_text(related, "message", diag->related[i].message);
        cJSON_AddItemToArray(all, related);
    }
    return all;
}

static cJSON *fix_json(st_project *project, const st_fix *fix)
{
    if (!fix)
        return cJSON_CreateNull();
    cJSON *json = cli_place_json(project, fix->span);
    cli_json_text(json, "replacement", fix->replacement);
    return json;
}

static cJSON *diag_json(st_project *project, const st_diag *diag)
{
    cJSON *json = cli_place_json(project, diag->span);
    cli_json_text(json, "severity", st_severity_name(diag->severity));
    cli_json_text(json, "code", diag->code);
    cli_json_text(json, "message", diag->message);
    cli_json_text(json, "help", diag->help);
    cJSON_AddItemToObjectCS(json, "related", related_json(project, diag));
    cJSON_AddItemToObjectCS(json, "fix", fix_json(project, diag->fix));
    return json;
}

static void add_diags(cJSON *result, st_project *project)
{
    cli_json_count(result, "errors", st_project_diag_count(project, ST_SEVERITY_ERROR));
    cli_json_count(result, "warnings", st_project_diag_count(project, ST_SEVERITY_WARNING));
    cJSON *all = cJSON_AddArrayToObject(result, "diagnostics");
    const st_diag *diag = NULL;
    for (size_t i = 0; (diag = st_project_diag(project, i)); i++)
        cJSON_AddItemToArray(all, cli_json_flatten(diag_json(project, diag)));
}

static void write_diags(FILE *out, st_project *project)
{
    bool color = st_project_diag(project, 0) && cli_wants_color(out);
    const st_diag *diag = NULL;
    for (size_t i = 0; (diag = st_project_diag(project, i)); i++) {
        const char *text = NULL;
        if (st_project_render(&text, project, diag, color) != ST_OK)
            cli_out_of_memory();
        fputs(text, out);
    }
}

enum cli_status cli_check(struct cli *cli, FILE *out, bool syntax_only)
{
    st_error error;
    if ((syntax_only ? st_project_check_syntax : st_project_check)(cli->project, &error) != ST_OK)
        return cli_library_error(cli, &error);
    if (cli->json)
        add_diags(cli->result, cli->project);
    else
        write_diags(out, cli->project);
    return st_project_diag_count(cli->project, ST_SEVERITY_ERROR) > 0 ? CLI_FINDING : CLI_GOOD;
}
