/* Documents written inline, and short ways to edit and read them. Anything unexpected fails the
 * test. A row is given by its name, or by its number from 1 as "#3". */
#pragma once

#include "model/cell.h"
#include "model/problem.h"

/* Takes pairs of a table's name and its sheet, then NULL. A sheet is a header and rows on separate
 * lines, with "|" between cells. A header cell "iv:int:0:of" adds a user's column, with its type,
 * default and target or choices. Tables that are left out are as in a new project. */
MsDocument *ms_test_document(const char *table, ...) G_GNUC_NULL_TERMINATED;

MsColumn *ms_test_column(MsDocument *document, const char *table, const char *column);
MsRow ms_test_row(MsDocument *document, const char *table, const char *row);

/* Types into one cell, as one undo step. */
void ms_test_type(MsDocument *document, const char *table, const char *row, const char *column,
                  const char *text);

/* A whole column on one line, with "|" between rows: as typed, or resolved with "!" for an error.
 */
char *ms_test_dup_texts(MsDocument *document, const char *table, const char *column);
char *ms_test_dup_values(MsDocument *document, const char *table, const char *column);

/* Every problem as "code table:row:column", with ", " between them. */
char *ms_test_dup_problems(MsDocument *document);

#define ms_assert_dup(expression, expected)                                                        \
  G_STMT_START {                                                                                   \
    g_autofree char *found_ = (expression);                                                        \
    g_assert_cmpstr(found_, ==, (expected));                                                       \
  }                                                                                                \
  G_STMT_END

#define ms_assert_texts(document, table, column, expected)                                         \
  ms_assert_dup(ms_test_dup_texts(document, table, column), expected)
#define ms_assert_values(document, table, column, expected)                                        \
  ms_assert_dup(ms_test_dup_values(document, table, column), expected)
#define ms_assert_problems(document, expected)                                                     \
  ms_assert_dup(ms_test_dup_problems(document), expected)
