/* What the files of the tools share. */
#ifndef AGENT_TOOLS_TOOL_H
#define AGENT_TOOLS_TOOL_H

#include "tools/tools.h"

/* Lists in a reply are cut to so many items. */
enum { MOST_ITEMS = 20 };

struct call {
    struct session *session;
    struct task *task; /* fresh */
    struct gate gate;
    const cJSON *arguments; /* they fit the tool's schema */
    cJSON *reply;           /* "ok" starts as true */
};

/* False is a refusal. A finding is true, with "ok" set to false. */
#define TOOL(name, ...) bool tool_##name(struct call *call, GError **error);
#include "tools/tools.def"

/* tools.c */

/* Checks the project, and fails if it has errors. */
bool require_compiling(struct call *call, GError **error);

/* Logs the verdict, and puts it into the reply with its problems. */
bool conclude_check(struct call *call, enum check check, cJSON *evidence, GError **error);

/* edit.c */

/* A new POU goes into the first file of the scope, or else into a file of its own beside the
 * others. ST_DIALECT_AUTO stands for the dialect of those. */
char *file_for_new_part(const struct task *task, const char *name, st_dialect dialect);

/* twincat.c */

bool twincat_is_object(const char *name);

/* The path for a new POU, type or global with that text. NULL if the project is not TwinCAT's. */
char *twincat_file_for(const struct task *task, const char *name, const char *text);

/* Lists an object that is about to be made in the .plcproj above it, if there is one. That
 * refreshes the task. */
bool twincat_list(struct task *task, const char *part, const char *path, GError **error);

/* Notes as "unlisted" the new sources that TwinCAT will not see. It needs the baseline. */
void judge_listing(cJSON *evidence, const struct task *task);

/* check.c */

/* Such as "main.st:3:5: error: 'x' is not declared [undeclared-name]", with its help. */
char *describe_diag(const st_diag *diag, const char *file, st_position position);

/* Among the errors of the project's last check. */
size_t count_missing_libraries(const st_project *project);

/* What follows, up to sabotage.c, needs the baseline to be loaded. A judge adds to the "problems"
 * of the evidence. */

/* lint.c */
void judge_lint(cJSON *evidence, struct task *task);

/* A finding is new unless the baseline has it too. */
typedef void finding_visitor(void *data, st_lint *lint, const st_diag *finding, bool is_new);
bool visit_findings(struct task *task, finding_visitor *visit, void *data, GError **error);

/* scope.c */

/* Whether an entry of a scope is a file's name, and not a part's. */
bool scope_names_file(const char *name);

/* Logs the source that an edit is about to write, so that a kill leaves no change unexplained. */
bool announce_edit(struct task *task, const char *part, const char *name, st_text source,
                   GError **error);
void judge_scope(cJSON *evidence, struct task *task);

/* test.c */

/* Removes from a list of tests, each with a file and a name, those that fail when the code is
 * broken. The rest check nothing. */
bool drop_tests_that_can_fail(cJSON *tests, struct task *task, GError **error);

/* test_files.c */

/* NULL unless the bytes are a scenario file. */
cJSON *parse_test_file(GBytes *bytes);

bool check_golden_paths(const char *root, const char *name, GBytes *bytes, GError **error);

/* Empty if there is no such POU. */
char *pou_text(const struct workspace *workspace, const char *name);

/* Adds to an object the name and text of each plant model and stand-in of a file. */
void add_models(cJSON *models, const struct workspace *workspace, const char *name);
void judge_models(cJSON *evidence, struct task *task);

/* changed_lines.c */

/* Of struct hunk, for a source of the workspace. */
GArray *changed_lines(const struct task *task, const st_file *file);

/* With the first line of each statement or condition of which a later line has changed. */
GArray *changed_statements(const struct task *task, const st_file *file);
bool lines_have(const GArray *hunks, uint32_t line);

/* In the file, also for ST that is composed from XML. */
uint32_t line_at(const st_tree *tree, uint32_t offset);

/* changed_branches.c: it also adds to "unreachable". */
void judge_coverage(cJSON *evidence, struct task *task, st_coverage *coverage);

/* weakening.c */

/* The tests that are gone or changed, of those that the task began with or that have failed. Each
 * has file, what, how, digest, and the reason if one is logged. If `name` is not NULL, `text`
 * stands in for that file. */
cJSON *find_weakenings(struct task *task, const char *name, GBytes *text, GError **error);

/* Keeps the present version of a test that has failed. */
bool protect_test(struct task *task, const st_test_result *test, GError **error);

/* sabotage.c */

/* Says whether to go on. The project is valid ST, and broken in one place. */
typedef bool sabotage_trial(st_project *project, void *context);

struct victims {
    st_coverage *code;
    bool have_run;   /* code that never ran is spared */
    const char *pou; /* is broken first; may be NULL */
};

/* Breaks a copy of the project in one way after another, the changed lines first. */
bool sabotage(struct task *task, const struct victims *victims, sabotage_trial *trial,
              void *context, GError **error);

/* prove.c */

/* Whether what these arguments of `prove` ask holds now, and would not of broken code. If not, the
 * error says why. */
bool proof_is_evidence(struct task *task, const cJSON *question, GError **error);

#endif
