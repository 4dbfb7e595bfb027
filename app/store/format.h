/* What both forms of a project have in common: a version, and declarations of the user's tables and
 * columns. */
#pragma once

#include "model/edit.h"

enum { MS_FORMAT_VERSION = 1 };

bool ms_format_check_version(gint64 version, GError **error);

/* A user's column as text. Any field may be NULL or blank; the type is then text. */
typedef enum {
  MS_DECLARED_NAME,
  MS_DECLARED_TYPE,
  MS_DECLARED_DEFAULT,
  MS_DECLARED_MIN,
  MS_DECLARED_MAX,
  MS_DECLARED_OF,
  MS_N_DECLARED,
} MsDeclared;

typedef struct {
  const char *fields[MS_N_DECLARED];
} MsDeclaration;

MsDeclaration ms_format_declaration(const MsColumn *column);

/* Adds the column. Returns NULL and spoils the edit when it is refused. */
MsColumn *ms_format_declare(MsEdit *edit, MsTable *table, const MsDeclaration *declaration);

/* The table of that name, added if there is none; NULL when refused. */
MsTable *ms_format_ensure_table(MsEdit *edit, const char *name);

/* Commits the edit if `filled`, and returns its document; else releases both and returns NULL. */
MsDocument *ms_format_finish_load(MsEdit *edit, bool filled, GError **error);

/* Passes on the cause if the edit is spoilt. */
bool ms_format_check_edit(const MsEdit *edit, GError **error);
