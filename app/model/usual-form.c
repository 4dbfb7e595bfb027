#include "model/usual-form.h"

#include "base/number.h"
#include "base/numeral.h"
#include "model/diagnosis-private.h"

#include <math.h>

char *ms_span_dup_dotted(const char *text) {
  g_auto(GStrv) ends = g_regex_split_simple("[-~–]", text, 0, 0);
  return g_strv_length(ends) == 2 && *g_strstrip(ends[0]) && *g_strstrip(ends[1])
             ? g_strjoinv("..", ends)
             : NULL;
}

static bool parses(const MsColumn *column, const char *text) {
  return ms_parse_for_column(column, text).kind != MS_VALUE_ERROR;
}

/* Whether the text may have one of the marks, in any width. If so, the column is ready to read. */
static bool prepare_if_marked(const MsColumn *column, const char *text, const char *marks) {
  if (!strpbrk(text, marks) && g_str_is_ascii(text))
    return false;
  ms_document_refresh(column->table->document);
  ms_pool_reset(column->table->document->resolved.scratch);
  return true;
}

static char *dup_span(const MsColumn *column, const char *text) {
  if (!prepare_if_marked(column, text, "-~"))
    return NULL;
  g_autofree char *span = parses(column, text) ? NULL : ms_span_dup_dotted(text);
  return span && parses(column, span) ? g_steal_pointer(&span) : NULL;
}

static char *dup_list(const MsColumn *column, const char *text) {
  if (!prepare_if_marked(column, text, ",/+|\n"))
    return NULL;
  MsValue value = ms_parse_for_column(column, text), admitted;
  if (value.kind != MS_VALUE_LIST || (!column->resolved.target && !column->resolved.choices))
    return NULL;
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  bool was_split = false;
  for (guint i = 0; i < value.list->length; i++) {
    const char *item = value.list->items[i];
    if (!ms_admit_name(column, item, &admitted)) {
      g_strv_builder_add(names, item);
      continue;
    }
    g_auto(GStrv) parts = ms_text_dup_parts(item);
    if (!*parts || ms_column_count_known(column, parts) < g_strv_length(parts))
      return NULL;
    g_strv_builder_addv(names, (const char **)parts);
    was_split = true;
  }
  g_auto(GStrv) all = g_strv_builder_end(names);
  return was_split ? g_strjoinv("; ", all) : NULL;
}

/* Among 0.25 and 1.5, "30%" is as likely to be 0.3 as 30. */
static bool may_hold_factors(const MsColumn *column) {
  bool has_fraction = false;
  MS_FOR_FILLED (row, column->texts) {
    double number = 0;
    ms_number_parse(ms_cell_text(column, row), &number);
    if (fabs(number) > 2)
      return false;
    has_fraction |= number != floor(number);
  }
  return has_fraction;
}

/* What 100% is in the column, or 0 where that is unclear. */
static double whole_of(const MsColumn *column) {
  static const char *const FACTORS[] = {"scale", "hp_scale", "damage_scale", "ratio", NULL};
  static const char *const SHARES[] = {"weight", "total", NULL};
  const MsColumnSpec *spec = column->spec;
  if (column->is_users)
    return may_hold_factors(column) ? 0 : 100;
  if (g_strv_contains(FACTORS, spec->name))
    return 1;
  return g_strcmp0(spec->unit, "%") == 0 || g_strv_contains(SHARES, spec->name) ? 100 : 0;
}

/* `whole` is NAN until a percentage needs it. */
static char *dup_number(const MsColumn *column, const char *text, double *whole) {
  MsNumeral numeral;
  if (!strpbrk(text, ",%") || !ms_numeral_read(text, '.', &numeral) || numeral.lossy)
    return NULL;
  if (!numeral.percent)
    return parses(column, text) ? g_strdup(numeral.text) : NULL;
  if (isnan(*whole))
    *whole = whole_of(column);
  if (*whole == 0 || (numeral.grouped && column->spec->type != MS_TYPE_INT))
    return NULL;
  char buffer[MS_NUMBER_TEXT_SIZE];
  return g_strdup(
      ms_number_format(ms_number_tidy(g_ascii_strtod(numeral.text, NULL) * *whole / 100), buffer));
}

GPtrArray *ms_column_dup_usual_forms(const MsColumn *column, const char *const *texts,
                                     guint count) {
  GPtrArray *forms = g_ptr_array_new_full(count, g_free);
  g_ptr_array_set_size(forms, (gint)count);
  MsType type = column->spec->type;
  double whole = NAN;
  for (guint i = 0; i < count; i++) {
    const char *text = texts[i];
    if (!text || ms_type_is_formula(type, text) || !g_utf8_validate(text, -1, NULL))
      continue;
    if (ms_type_is_numeric(type))
      forms->pdata[i] = dup_number(column, text, &whole);
    else if (type == MS_TYPE_ROLL || type == MS_TYPE_BAND)
      forms->pdata[i] = dup_span(column, text);
    else if (type == MS_TYPE_LIST)
      forms->pdata[i] = dup_list(column, text);
  }
  return forms;
}
