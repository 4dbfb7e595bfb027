#include "balance/dial.h"

#include "formula/number.h"
#include "sheet/adjust.h"

#include <glib/gi18n.h>
#include <math.h>

/* Far enough for any game, and near enough that notches can be doubled and stay exact. */
static const double FARTHEST_NOTCH = 1e15;

static gint64 to_notch(double notch) {
  return (gint64)CLAMP(notch, -FARTHEST_NOTCH, FARTHEST_NOTCH);
}

bool ms_dial_init(MsDial *dial, MsColumn *column, MsRow row, GError **error) {
  *dial = (MsDial){column, row, .step = 1};
  MsType type = ms_column_spec(column)->type;
  MsValue value = ms_cell_value(column, row);
  if ((type != MS_TYPE_INT && type != MS_TYPE_NUMBER && type != MS_TYPE_ROLL) ||
      !ms_value_get_number(value, &dial->value)) {
    g_autofree char *label = ms_dial_dup_label(dial);
    g_set_error(error, MS_ERROR, MS_ERROR_INVALID, _("The cell “%s” has no number to change."),
                label);
    return false;
  }
  if (type == MS_TYPE_NUMBER)
    dial->step = dial->value != 0 ? pow(10, floor(log10(fabs(dial->value) / 2)) - 2) : 0.01;
  dial->notch = to_notch(round(dial->value / dial->step));

  /* Both ends of a roll must stay within bounds. */
  double reach = 0;
  if (type == MS_TYPE_ROLL)
    reach = (double)value.roll->dice * (double)(value.roll->high - value.roll->low) / 2;
  MsBand bounds = ms_column_bounds(column);
  dial->least = MIN(to_notch(ceil((bounds.low + reach) / dial->step)), dial->notch);
  dial->most =
      MAX(to_notch(floor((bounds.high - reach + 0.5 * (reach > 0)) / dial->step)), dial->notch);
  return true;
}

/* The roundest factor that lands within a quarter of a notch. */
static double round_factor(const MsDial *dial, double wanted) {
  double scale = 1, factor = wanted / dial->value;
  for (int digits = 0; digits < DBL_DIG; digits++) {
    if (fabs(round(factor * scale) / scale * dial->value - wanted) <= dial->step / 4)
      break;
    scale *= 10;
  }
  return round(factor * scale) / scale;
}

char *ms_dial_dup_text(const MsDial *dial, gint64 notch) {
  const char *own = ms_cell_text(dial->column, dial->row);
  if (notch == dial->notch)
    return g_strdup(own != NULL ? own : "");
  double wanted = ms_number_tidy((double)notch * dial->step);
  MsSource source = ms_cell_source(dial->column, dial->row);
  MsAdjustment shift = {notch > dial->notch ? '+' : '-',
                        (double)llabs(notch - dial->notch) * dial->step};
  if (source.formula != NULL)
    return ms_cell_dup_adjusted(dial->column, dial->row,
                                dial->value != 0 ? (MsAdjustment){'*', round_factor(dial, wanted)}
                                                 : shift);
  if (source.value.kind == MS_VALUE_ROLL)
    return ms_value_dup_adjusted(source.value, shift);
  return ms_value_dup_text(dial->step == 1 ? MS_INT(notch) : MS_NUMBER(wanted));
}

MsSnapshot *ms_dial_build(const MsDial *dial, gint64 notch, const MsMatchup *matchup, double *value,
                          GError **error) {
  MsDocument *document = ms_table_document(ms_column_table(dial->column));
  g_autofree char *text = ms_dial_dup_text(dial, notch);
  g_autoptr(MsEdit) trial = ms_edit_begin(document, "");
  ms_edit_set(trial, dial->column, dial->row, text);
  if (!ms_value_get_number(ms_cell_value(dial->column, dial->row), value))
    *value = (double)notch * dial->step;
  if (ms_edit_error(trial) != NULL) {
    g_set_error_literal(error, MS_ERROR, MS_ERROR_DATA, ms_edit_error(trial)->message);
    return NULL;
  }
  return ms_snapshot_build(document, matchup, error);
}

char *ms_dial_dup_label(const MsDial *dial) {
  const MsTable *table = ms_column_table(dial->column);
  g_autofree char *row = ms_row_dup_label(table, dial->row);
  /* The rows of a curve are named by bare numbers. */
  if (ms_table_kind(table) == MS_TABLE_USER)
    return g_strdup_printf("%s %s · %s", ms_table_name(table), row, ms_column_name(dial->column));
  return g_strdup_printf("%s · %s", row, ms_column_name(dial->column));
}
