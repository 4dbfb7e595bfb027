/* A workbook that we export keeps its values a second time, in a hidden sheet, so that importing it
 * again applies only the cells that have changed. */
#pragma once

#include "exchange/import/read/raw-sheet.h"
#include "exchange/workbook/writer.h"
#include "model/cell.h"

#define MS_BASELINE_SHEET "~monstersheet"

/* A cell's value as a spreadsheet can keep it: a number has 15 digits, and a longer whole number is
 * text, which lies in `digits`. */
MsValue ms_baseline_value(const MsColumn *column, MsRow row, GString *digits);

/* Adds the hidden sheet. `sheet_names` holds the name of each table's own. */
void ms_baseline_write(MsWorkbookWriter *writer, MsDocument *document,
                       const char *const *sheet_names);

/* Gives each of a workbook's sheets its baseline and its table's name, if the workbook is one of
 * ours. The hidden sheets are freed, and their places set to NULL. */
bool ms_baseline_attach(MsRawSheet **sheets, guint n_sheets, GError **error);
