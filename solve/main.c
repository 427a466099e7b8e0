/* st-solve works on one transition system with one method, for libst, which starts it as
 * prove/request.h says. It is a program of its own because Z3 cannot be relied on to stop in time
 * or within memory, and keeps global state. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include <libst/prove.h>

#include "native/child.h"
#include "prove/request.h"
#include "solve.h"

enum { EXIT_USAGE = 2, STACK_SIZE = 256 << 20 };

#define MOST_MEGABYTES "2000"

void say(enum answer_kind kind, const uint64_t *words, size_t length)
{
    uint64_t head[] = {kind, length};
    if (!files_append(STDOUT_FILENO, head, sizeof head) ||
        !files_append(STDOUT_FILENO, words, length * sizeof *words))
        _exit(EXIT_FAILURE);
}

_Noreturn void give_up(const char *reason)
{
    uint64_t words[32] = {0};
    if (*reason)
        (void)snprintf((char *)words, sizeof words, "the solver gave up: %s", reason);
    say(ANSWER_GAVE_UP, words, COUNT_OF(words));
    _exit(EXIT_SUCCESS);
}

static void on_error(Z3_context z, Z3_error_code code)
{
    give_up(Z3_get_error_msg(z, code));
}

static st_method read_request(struct job *job)
{
    struct file_bytes request;
    uint32_t method = 0;
    const char *refusal =
        files_read(&request, STDIN_FILENO)
            ? request_read(&job->system, &method, job->arena, request.data, request.size)
            : "it cannot read its request";
    if (refusal)
        give_up(refusal);
    free(request.data);
    return method;
}

static void *work(void *unused)
{
    (void)unused;
    jmp_buf escape;
    struct job job = {.arena = &(struct arena){.escape = &escape}};
    if (setjmp(escape))
        give_up("out of memory");
    st_method method = read_request(&job);
    Z3_global_param_set("memory_max_size", MOST_MEGABYTES);
    job.z = Z3_mk_context(NULL);
    Z3_set_error_handler(job.z, on_error);
    choose_encoding(&job);
    (method == ST_METHOD_BOUNDED  ? solve_bounded
     : method == ST_METHOD_SPACER ? solve_with_spacer
                                  : solve_by_induction)(&job);
    give_up("");
}

int main(int argc, char **argv)
{
    (void)argv;
    if (argc != 1 || fcntl(CHILD_LIFELINE, F_GETFD) < 0) {
        fprintf(stderr, "st-solve " LIBST_VERSION " is libst's solver and is started by it.\n"
                        "To prove something: stc prove FILE --always CONDITION\n");
        return EXIT_USAGE;
    }
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});

    /* Z3 recurses over formulas, which can be deep. */
    pthread_t worker;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    if (pthread_create(&worker, &attributes, work, NULL) != 0)
        give_up("cannot start a thread");
    (void)TEMP_FAILURE_RETRY(poll(&(struct pollfd){.fd = CHILD_LIFELINE, .events = POLLIN}, 1, -1));
    _exit(EXIT_SUCCESS);
}
