/* st-agent export: the project's SCL as files to import into TIA Portal. */
#include <stdio.h>

#include "bridge/export.h"
#include "command.h"
#include "core/workspace.h"

static void print_export(const struct export *export)
{
    for (guint i = 0; i < export->artifacts->len; i++)
        puts(((struct artifact *)export->artifacts->pdata[i])->filename);
    for (guint i = 0; i < export->left_out->len; i++) {
        g_autofree char *line = printable(export->left_out->pdata[i]);
        fprintf(stderr, "left out: %s\n", line);
    }
}

static enum status run(struct invocation *invocation, GError **error)
{
    g_autofree char *project = NULL;
    GOptionEntry entries[] = {OPTION_PROJECT(&project), {0}};
    g_autofree char *root =
        command_parse(invocation, entries, NULL, 1, 1, error) ? tree_root(project, error) : NULL;
    g_autoptr(workspace_t) workspace = root ? workspace_load(root, error) : NULL;
    g_autoptr(export_t) export = workspace ? export_new(workspace->project, root, error) : NULL;
    if (!export)
        return STATUS_BAD_INPUT;
    g_autofree char *folder = g_canonicalize_filename(invocation->argv[1], NULL);
    g_autofree char *inside = tree_path(root, folder, NULL);
    if (export->artifacts->len == 0)
        fail(error, "%s has no SCL blocks", root);
    else if (inside)
        fail(error, "%s is in the project, which would then have every block twice", folder);
    if (*error || !export_write(export, folder, error))
        return STATUS_BAD_INPUT;
    json_set(invocation->result, "manifest", export_manifest(export));
    for (guint i = 0; i < export->left_out->len; i++)
        json_append_text(invocation->result, "left_out", "%s", (char *)export->left_out->pdata[i]);
    if (!invocation->json)
        print_export(export);
    if (st_project_diag_count(workspace->project, ST_SEVERITY_ERROR) == 0)
        return STATUS_GOOD;
    fail(error, "the files are written, but the project has errors, so their order may be wrong");
    return STATUS_FINDING;
}

const struct command export_command = {
    "export", "FOLDER", "Write the project's SCL as sources for TIA Portal, in dependency order",
    run};
