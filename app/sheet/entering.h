/* What a designer types or pastes, put in its usual form on the way into the cell. */
#pragma once

#include "model/edit.h"

/* As ms_edit_type() and ms_edit_type_column(), with the forms of model/usual-form.h. */
void ms_edit_enter(MsEdit *edit, MsColumn *column, MsRow row, const char *text);
void ms_edit_enter_column(MsEdit *edit, MsColumn *column, const MsRow *rows,
                          const char *const *texts, guint count);

/* Gives a new column of text the type that its cells call for, where "1,000" and "45%" count as
 * numbers and lose their marks. Whole numbers become any number for a fraction or a formula. No
 * other type changes, so a slip among numbers is still an error. */
void ms_edit_settle_column_type(MsEdit *edit, MsColumn *column);
