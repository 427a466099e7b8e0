/* What stc test says of coverage. */
#include <stdlib.h>
#include <string.h>

#include "test.h"

/* The last arm of a statement is its ELSE. */
static bool is_else(const st_coverage_file *file, size_t index)
{
    return index + 1 == file->point_count || !file->points[index + 1].is_branch;
}

/* The arms of a statement that did not run go without saying. */
static bool is_missed_arm(const st_coverage_file *file, size_t index)
{
    const st_coverage_point *point = &file->points[index];
    return point->is_branch && point->count == 0 && (point - point->arm - 1)->count > 0;
}

static void add_up(st_coverage_file *total, const st_coverage_file *file)
{
    total->statements += file->statements;
    total->statements_run += file->statements_run;
    total->branches += file->branches;
    total->branches_run += file->branches_run;
}

static void add_counts(cJSON *object, const st_coverage_file *file)
{
    cli_json_count(object, "statements", file->statements);
    cli_json_count(object, "statements_run", file->statements_run);
    cli_json_count(object, "branches", file->branches);
    cli_json_count(object, "branches_run", file->branches_run);
}

static cJSON *file_json(const st_coverage_file *file)
{
    cJSON *object = cJSON_CreateObject();
    cli_json_text(object, "file", file->file->name);
    add_counts(object, file);
    cJSON *lines = cJSON_AddArrayToObject(object, "lines_not_run");
    cJSON *arms = cJSON_AddArrayToObject(object, "branches_not_taken");
    uint32_t listed = 0;
    for (size_t i = 0; i < file->point_count; i++) {
        const st_coverage_point *point = &file->points[i];
        if (point->count == 0 && point->is_branch) {
            cJSON *arm = cJSON_CreateObject();
            cli_json_count(arm, "line", point->line);
            cli_json_count(arm, "column", point->column);
            cli_json_count(arm, "arm", point->arm);
            cJSON_AddBoolToObject(arm, "else", is_else(file, i));
            cJSON_AddItemToArray(arms, arm);
        } else if (point->count == 0 && point->line != listed) {
            listed = point->line;
            cJSON_AddItemToArray(lines, cJSON_CreateNumber(listed));
        }
    }
    return object;
}

static void add_json(cJSON *result, st_coverage *coverage)
{
    st_coverage_file total = {0};
    cJSON *files = cJSON_CreateArray();
    const st_coverage_file *file = NULL;
    for (size_t i = 0; (file = st_coverage_file_at(coverage, i)); i++) {
        cJSON_AddItemToArray(files, file_json(file));
        add_up(&total, file);
    }
    cJSON *object = cJSON_AddObjectToObject(result, "coverage");
    add_counts(object, &total);
    cJSON_AddItemToObject(object, "files", files);
}

static void print_share(size_t part, size_t whole, const char *nouns)
{
    printf("%zu of %zu %s", part, whole, nouns);
    /* Rounded down, so that 100% means all. */
    if (whole > 0)
        printf(" (%zu%%)", 100 * part / whole);
}

static void print_counts(const st_coverage_file *file)
{
    printf(": ");
    print_share(file->statements_run, file->statements, "statements");
    printf(", ");
    print_share(file->branches_run, file->branches, "branches");
    printf("\n");
}

/* A range goes on until a statement that has run. */
static void print_lines_not_run(const st_coverage_file *file)
{
    uint32_t last = 0;
    for (size_t i = 0; i < file->point_count; i++) {
        const st_coverage_point *point = &file->points[i];
        if (point->is_branch || point->count > 0 || point->line == last)
            continue;
        printf("%s%u", last ? ", " : "  not run: ", point->line);
        for (; i < file->point_count && file->points[i].count == 0; i++)
            last = file->points[i].line;
        if (last > point->line)
            printf("-%u", last);
    }
    if (last)
        printf("\n");
}

static void print_arms_not_taken(const st_coverage_file *file)
{
    bool has_any = false;
    for (size_t i = 0; i < file->point_count; i++) {
        const st_coverage_point *point = &file->points[i];
        if (!is_missed_arm(file, i))
            continue;
        printf("%s", has_any ? ", " : "  branches not taken: ");
        if (is_else(file, i))
            printf("%u (ELSE)", point->line);
        else
            printf("%u", point->arm_line);
        has_any = true;
    }
    if (has_any)
        printf("\n");
}

static void print_summary(st_coverage *coverage)
{
    st_coverage_file total = {0};
    const st_coverage_file *file = NULL;
    printf("\n");
    for (size_t i = 0; (file = st_coverage_file_at(coverage, i)); i++) {
        cli_print_text(file->file->name);
        print_counts(file);
        print_lines_not_run(file);
        print_arms_not_taken(file);
        add_up(&total, file);
    }
    printf("Coverage");
    print_counts(&total);
}

void test_show_coverage(struct cli *cli, st_coverage *coverage)
{
    if (cli->json)
        add_json(cli->result, coverage);
    else
        print_summary(coverage);
}

enum cli_status test_write_lcov(struct cli *cli, st_coverage *coverage, const char *path)
{
    char *text = NULL;
    st_error error;
    if (st_coverage_lcov(&text, coverage, &error) != ST_OK)
        return cli_library_error(cli, &error);
    enum cli_status status = cli_write_file(cli, path, text);
    free(text);
    return status;
}
