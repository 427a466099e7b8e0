/* The tracefile format of lcov, as geninfo(1) gives it. */
#include <inttypes.h>
#include <stdio.h>

#include "base/memory_stream.h"
#include "coverage/coverage.h"

static void write_functions(FILE *out, const st_coverage_file *view)
{
    size_t found = 0;
    size_t hit = 0;
    for (size_t i = 0; i < view->point_count; i++) {
        const st_coverage_point *point = &view->points[i];
        if (!point->opens)
            continue;
        fprintf(out, "FN:%u,%s\nFNDA:%" PRIu64 ",%s\n", point->line, point->opens, point->count,
                point->opens);
        found++;
        hit += point->count > 0;
    }
    fprintf(out, "FNF:%zu\nFNH:%zu\n", found, hit);
}

/* A block is a statement, numbered within its line. "-" means that it was not reached. */
static void write_branches(FILE *out, const st_coverage_file *view)
{
    const st_coverage_point *statement = view->points;
    unsigned block = 0;
    for (size_t i = 1; i < view->point_count; i++) {
        const st_coverage_point *point = &view->points[i];
        if (!point->is_branch) {
            block = point->line == statement->line ? block + 1 : 0;
            statement = point;
        } else if (statement->count == 0) {
            fprintf(out, "BRDA:%u,%u,%u,-\n", point->line, block, point->arm);
        } else {
            fprintf(out, "BRDA:%u,%u,%u,%" PRIu64 "\n", point->line, block, point->arm,
                    point->count);
        }
    }
    fprintf(out, "BRF:%zu\nBRH:%zu\n", view->branches, view->branches_run);
}

/* A line has the count of its busiest statement. */
static void write_lines(FILE *out, const st_coverage_file *view)
{
    size_t found = 0;
    size_t hit = 0;
    for (size_t i = 0; i < view->point_count; found++) {
        uint32_t line = view->points[i].line;
        uint64_t count = 0;
        for (; i < view->point_count && view->points[i].line == line; i++)
            count = view->points[i].count > count ? view->points[i].count : count;
        fprintf(out, "DA:%u,%" PRIu64 "\n", line, count);
        hit += count > 0;
    }
    fprintf(out, "LF:%zu\nLH:%zu\n", found, hit);
}

st_status st_coverage_lcov(char **out, st_coverage *coverage, st_error *error)
{
    *out = NULL;
    const st_coverage_file *view = NULL;
    for (size_t i = 0; (view = st_coverage_file_at(coverage, i)); i++)
        if (strpbrk(view->file->name, "\r\n"))
            return error_set(error, ST_ERROR_FORMAT, "lcov cannot name '%s', which has a line end",
                             view->file->name);

    size_t length = 0;
    FILE *stream = open_memstream(out, &length);
    if (!stream)
        return error_no_memory(error);
    for (size_t i = 0; (view = st_coverage_file_at(coverage, i)); i++) {
        fprintf(stream, "TN:\nSF:%s\n", view->file->name);
        write_functions(stream, view);
        write_branches(stream, view);
        write_lines(stream, view);
        fputs("end_of_record\n", stream);
    }
    return memory_stream_close(out, stream, error);
}
