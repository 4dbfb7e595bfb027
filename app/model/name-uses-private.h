/* Finds the typed text that names a row, a column or a table, and writes it with another name. */
#pragma once

#include "model/document-private.h"

typedef enum { MS_SUBJECT_ROWS, MS_SUBJECT_COLUMN, MS_SUBJECT_TABLE } MsUsedNameKind;

typedef struct {
  MsUsedNameKind kind;
  const MsTable *table;
  const MsColumn *column; /* for MS_SUBJECT_COLUMN */
  GHashTable *names;      /* for MS_SUBJECT_ROWS: each old name to its new one */
  const char *new_name;   /* for the other kinds */
} MsUsedName;

typedef struct {
  MsPlace place; /* the row is MS_NO_ROW for a column's default */
  char *new_text;
} MsUsage;

/* Every MsUsage of the subject, by table and column. */
GArray *ms_subject_dup_usages(const MsUsedName *subject);

/* `text`, as typed in `column`, with `to` wherever it refers to `from`; NULL if it never does. */
char *ms_text_dup_renamed(const MsColumn *column, const char *text, const char *from,
                          const char *to);

/* Gives each MsUsage its new text. */
void ms_edit_rewrite_usages(MsEdit *edit, const GArray *usages);

typedef struct {
  MsTable *chart;
  bool is_columns; /* and not its rows */
} MsChartSide;

/* Each MsChartSide that some formula looks up by the names of the table's rows. */
GArray *ms_table_dup_charts(const MsTable *table);

/* rename-charts.c */
/* `renamed` maps each old name to its new one. */
void ms_edit_rename_in_charts(MsEdit *edit, const GArray *charts, GHashTable *renamed);

/* rename-rows.c */
/* Whether a row could be called this. `text` may be NULL. */
bool ms_text_is_name(const char *text);
/* The name that references to the row use; NULL if it has none, or an earlier row has it too. */
const char *ms_row_owned_name(const MsTable *table, MsRow row);
