/* The plain values of JSON as cells. */
#pragma once

#include "exchange/import/json-cleanup.h"
#include "exchange/json-writer.h"

#include <stdbool.h>

/* False, with nothing appended, for an object, an array or null. */
bool ms_json_append_scalar(GString *text, const json_t *value);
