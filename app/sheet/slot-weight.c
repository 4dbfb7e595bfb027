#include "sheet/slot-weight.h"

#include "base/number.h"
#include "sheet/owned-rows.h"

#include <math.h>

static void set_weight(MsEdit *edit, MsColumn *weights, MsRow slot, double weight) {
  char text[MS_NUMBER_TEXT_SIZE];
  ms_edit_set(edit, weights, slot, ms_number_format(ms_number_tidy(weight), text));
}

/* In whole numbers: 34, 33 and 33 of 100. */
static double even_share(double total, guint count, guint index) {
  return floor(total / count) + (index < fmod(total, count));
}

static bool share_evenly(const MsColumn *weights, const GArray *slots, double total) {
  for (guint i = 0; i < slots->len; i++) {
    MsSource source = ms_cell_source(weights, g_array_index(slots, MsRow, i));
    if (source.formula || source.value.kind != MS_VALUE_NUMBER ||
        source.value.number != even_share(total, slots->len, i))
      return false;
  }
  return total > slots->len && total == floor(total);
}

static GArray *dup_slots(const MsColumn *weights, MsRow encounter, bool weighed) {
  guint count = 0;
  const MsRow *slots = ms_table_owned_rows(ms_column_table(weights), encounter, &count);
  GArray *found = g_array_new(FALSE, FALSE, sizeof(MsRow));
  for (guint i = 0; i < count; i++)
    if ((ms_cell_text(weights, slots[i]) != NULL) == weighed)
      g_array_append_val(found, slots[i]);
  return found;
}

static void share_out(MsEdit *edit, MsColumn *weights, const GArray *slots, double total) {
  bool is_whole = total == floor(total) && total >= slots->len;
  for (guint i = 0; i < slots->len; i++)
    set_weight(edit, weights, g_array_index(slots, MsRow, i),
               is_whole ? even_share(total, slots->len, i) : total / slots->len);
}

void ms_edit_weigh_new_slot(MsEdit *edit, MsTable *table, MsRow row) {
  if (ms_table_kind(table) != MS_TABLE_SLOTS || ms_edit_error(edit))
    return;
  MsColumn *weights = ms_table_builtin_column(table, "weight");
  const MsColumn *owners = ms_table_role_column(table, MS_ROLE_OWNER);
  const MsTable *encounters = ms_column_target(owners);
  MsValue owner = ms_cell_value(owners, row);
  MsRow encounter =
      owner.kind == MS_VALUE_TEXT ? ms_table_find_row(encounters, owner.text) : MS_NO_ROW;
  if (encounter == MS_NO_ROW || ms_cell_text(weights, row))
    return;
  g_autoptr(MsSlotShares) shares = ms_shares_new(encounters, encounter);
  if (!shares->picks_one)
    return;
  g_autoptr(GArray) others = dup_slots(weights, encounter, true);
  g_autoptr(GArray) slots = dup_slots(weights, encounter, false);
  double left = ms_number_tidy(shares->total - shares->sum); /* NAN without a total */
  if (share_evenly(weights, others, shares->total)) {
    guint count = 0;
    const MsRow *all = ms_table_owned_rows(table, encounter, &count);
    share_out(edit, weights, g_array_append_vals(g_array_set_size(slots, 0), all, count),
              shares->total);
  } else if (left > 0) {
    share_out(edit, weights, slots, left);
  } else {
    double mean = shares->sum > 0 ? shares->sum / others->len : 1;
    share_out(edit, weights, slots, slots->len * (mean >= 1 ? round(mean) : mean));
  }
}
