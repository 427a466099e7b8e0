#include "run/outcome.h"

const struct outcome_traits outcomes[] = {
#define X(constant, name, status, resumes) {name, status, resumes},
    OUTCOMES(X)
#undef X
};

enum outcome outcome_of(const GError *error)
{
    switch (error->domain == MODEL_ERROR ? error->code : MODEL_ERROR_SETTINGS) {
    case MODEL_ERROR_SERVER:
        return OUTCOME_NO_ANSWER;
    case MODEL_ERROR_OVERFLOW:
        return OUTCOME_OVERFLOW;
    case MODEL_ERROR_BUDGET:
        return OUTCOME_BUDGET;
    case MODEL_ERROR_CANCELLED:
        return OUTCOME_INTERRUPTED;
    default:
        return OUTCOME_ERROR;
    }
}

void outcome_describe(cJSON *result, enum outcome outcome, const GError *cause,
                      struct model_usage usage, double seconds)
{
    json_set_flag(result, "done", outcome == OUTCOME_DONE);
    json_set_text(result, "outcome", "%s", outcomes[outcome].name);
    json_set_flag(result, "resumable", outcomes[outcome].resumes);
    json_set(result, "error", cJSON_CreateNull());
    if (cause)
        json_set_text(result, "error", "%s", cause->message);
    usage_to_json(result, usage);
    json_set(result, "seconds", cJSON_CreateNumber(seconds));
}
