#include "prove/solver.h"

#include <sys/stat.h>
#include <unistd.h>

#include "native/locate.h"
#include "prove/request.h"

st_status solver_start(struct solver *solver, const char *program, const struct system *s,
                       st_method method, st_error *error)
{
    char path[PATH_MAX];
    st_status status = locate_program(path, &solver_program, program, error);
    if (status != ST_OK)
        return status;
    struct request_header header = {REQUEST_REVISION, method, s->nodes.count, s->vars.count,
                                    s->roots};
    int request = files_in_memory("st-solve request");
    if (request < 0 || !files_append(request, &header, sizeof header) ||
        !files_append(request, s->nodes.items, s->nodes.count * sizeof *s->nodes.items) ||
        !files_append(request, s->vars.items, s->vars.count * sizeof *s->vars.items) ||
        !child_start(&solver->child, path, NULL, request))
        status = files_error(error, "run the solver", path);
    files_close(request);
    solver->bytes_read = 0;
    return status;
}

void solver_stop(struct solver *solver)
{
    child_stop(&solver->child, 0);
}

/* The reason may be another program's, in any encoding. */
static struct answer giving_up(struct arena *arena, const char *reason)
{
    return (struct answer){ANSWER_GAVE_UP, 1,
                           (uint64_t *)arena_utf8(arena, reason, strlen(reason))};
}

struct answer solver_poll(struct solver *solver, struct arena *arena)
{
    bool has_ended = child_has_ended(&solver->child);
    int file = solver->child.output;
    uint64_t head[2] = {0};
    struct stat status;
    bool has_head = pread(file, head, sizeof head, (off_t)solver->bytes_read) == sizeof head;
    if (has_head && (head[0] == ANSWER_NONE || head[0] > ANSWER_GAVE_UP))
        return giving_up(arena, "st-solve gave an answer that cannot be read");
    if (has_head && fstat(file, &status) == 0 &&
        head[1] <= ((size_t)status.st_size - solver->bytes_read - sizeof head) / sizeof *head) {
        size_t size = head[1] * sizeof *head;
        uint64_t *words = arena_alloc(arena, size + 1);
        if (pread(file, words, size, (off_t)(solver->bytes_read + sizeof head)) == (ssize_t)size) {
            solver->bytes_read += sizeof head + size;
            if (head[0] == ANSWER_GAVE_UP)
                return giving_up(arena, (const char *)words);
            return (struct answer){(uint32_t)head[0], (uint32_t)head[1], words};
        }
    }
    if (!has_ended)
        return (struct answer){0};
    st_error error;
    child_explain_failure(&solver->child, solver_program.name, &error);
    return giving_up(arena, error.message);
}
