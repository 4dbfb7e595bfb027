/* Bringing a designer's own sheets into a project. */
#pragma once

#include "model/edit.h"

/* A new project holding the CSV, TSV, xlsx or JSON file at `path`, imported with the default
 * options and with no history. Errors name the file, the place and the cause. */
MsDocument *ms_import_document(const char *path, GError **error);
