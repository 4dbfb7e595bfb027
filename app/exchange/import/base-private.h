/* The base of a three-way import: the version of a sheet that both the project and the file began
 * from. Each of its rows has up to two later versions: theirs, in the sheet, and ours, in the
 * project. Base rows count from 0, without the header. */
#pragma once

#include "exchange/import/earlier.h"

/* What one of the sheet's columns was. All is NULL where the base has no such column. */
typedef struct {
  const MsColumn *column;     /* in the earlier project */
  const MsImportColumn *read; /* in the earlier sheet, if there is one */
  /* The columns, then and now, whose fields decide its cells; NULL if there are no such. */
  const MsImportColumn *old_fields, *fields;
  bool is_deleted; /* the project no longer has it */
} MsBaseColumn;

struct MsSheetBase {
  const MsSheetPlan *sheet;
  const MsEarlier *earlier;
  const MsSheetPlan *read; /* the earlier sheet; NULL for a workbook as it was exported */
  const MsTablePair *pair; /* its table, and ours */
  MsBaseColumn *columns;   /* by the sheet's column */
  guint n_rows;
  MsAlignment *rows;        /* of the base rows, as the old ones, with the data rows */
  GHashTable *own_names;    /* each name that they gave, to its data row plus 1 */
  const MsSheetBase *other; /* the next version, for the cells that this one lacks; may be NULL */
  GString *text, *digits;
};

/* base.c */

/* The sheet of `earlier` that is the same sheet of the same file or, failing that, of the file that
 * this seems to be a copy of; or NULL. */
const MsSheetPlan *ms_earlier_find_sheet(const MsEarlier *earlier, const MsSheetPlan *sheet);

/* The table that the sheet then stood for, with ours; NULL if `earlier` has no such sheet. */
const MsTablePair *ms_earlier_find_pair(const MsEarlier *earlier, const MsSheetPlan *sheet);

/* NULL unless the sheet was in `earlier`, and still goes to the same table. */
MsSheetBase *ms_base_new(const MsEarlier *earlier, const MsSheetPlan *sheet);
void ms_base_free(MsSheetBase *self);

/* A base row in the earlier project, and in ours; MS_NO_ROW if we deleted it. */
MsRow ms_base_old_row(const MsSheetBase *self, guint base_row);
MsRow ms_base_our_row(const MsSheetBase *self, guint base_row);

/* The base row's name or owner. */
const char *ms_base_key(const MsSheetBase *self, guint base_row);

/* A cell as it then came in, valid until the next call; NULL if the base has no such cell. */
const char *ms_base_cell(const MsSheetBase *self, guint column, guint base_row);

/* Whether the data row's cell says what the base's did, however it is spelt. */
bool ms_base_says_the_same(const MsSheetBase *self, guint column, guint row);

/* Whether two texts are one value of the column. */
bool ms_texts_agree(const MsColumn *column, const char *a, const char *b);

/* base-rows.c: fills in the rows of an array of MsSheetBase, which are of one file. */
void ms_bases_pair_rows(const GPtrArray *bases);
