/* Prints docs/tables.md from the schema. Given that file instead, checks that it is current. */
#include "model/schema.h"
#include "page.h"

static const char introduction[] =
    "# Tables and columns\n\n"
    "<!-- Generated: build/tests/docs/tables-page > docs/tables.md -->\n\n"
    "Every project has these tables. You can add columns to any of them, and tables of your own.\n"
    "A blank cell takes its nearest ancestor's value, or else the default. Times are in seconds,\n"
    "or in rounds when the game is played in turns, and distances in arena units. Hit points\n"
    "are whole numbers, unless the [game](#game) allows `fractions`.\n\n"
    "| Type | Typed as |\n|---|---|\n"
    "| int | `125` |\n| number | `2.5` |\n| bool | `true`, `false` |\n| text | anything |\n"
    "| choice | one of the words listed |\n| ref | the name of a row |\n| list | `a; b` |\n"
    "| color | `#ff8000`, `orange` |\n| roll | `5`, `3..7`, `2d6+1` |\n| band | `85..100` |\n"
    "| rule | `25`, `true`, or a formula that is run in the fight |\n";

static const char *const TIMINGS[] = {[MS_IN_ANY_TIMING] = "",
                                      [MS_IN_REAL_TIME] = " Real time only.",
                                      [MS_IN_TURNS] = " Turns only."};

static void append_words(GString *page, const char *words) {
  g_auto(GStrv) items = g_strsplit(words, ";", -1);
  for (char **item = items; *item; item++)
    if (*g_strstrip(*item))
      g_string_append_printf(page, "%s`%s`", item == items ? ": " : ", ", *item);
}

static void append_type(GString *page, const MsColumnSpec *column) {
  g_string_append(page, ms_type_name(column->type));
  if (column->type == MS_TYPE_CHOICE || column->words)
    append_words(page, column->words ? column->words : column->of);
  else if (column->of)
    g_string_append_printf(page, " %s `%s`", column->type == MS_TYPE_REF ? "to" : "of", column->of);
  if (column->unit)
    g_string_append_printf(page, " (%s)", column->unit);
  if (column->min && column->max)
    g_string_append_printf(page, ", %s to %s", column->min, column->max);
  else if (column->min || column->max)
    g_string_append_printf(page, ", %s", column->min ? "at least " : "at most ");
  if (!column->min != !column->max)
    g_string_append(page, column->min ? column->min : column->max);
}

static void append_column(GString *page, const MsColumnSpec *column) {
  g_string_append_printf(page, "| `%s` | ", column->name);
  append_type(page, column);
  g_string_append(page, " | ");
  if (column->default_text)
    g_string_append_printf(page, "`%s`", column->default_text);
  else if (column->needed)
    g_string_append(page, "required");
  g_string_append_printf(page, " | %s", column->help);
  if (column->help_in_turns)
    g_string_append_printf(page, " In turns: %s", column->help_in_turns);
  if (column->used_if)
    g_string_append_printf(page, " Used if `%s`.", column->used_if);
  if (column->optional_if && !column->default_text)
    g_string_append_printf(page, " Optional if `%s`.", column->optional_if);
  g_string_append_printf(page, "%s |\n", TIMINGS[column->timings]);
}

static char *dup_page(void) {
  GString *page = g_string_new(introduction);
  for (MsTableKind kind = 0; kind <= MS_TABLE_USER; kind++) {
    const MsTableSpec *table = ms_schema_table(kind);
    g_string_append_printf(
        page, "\n## %s\n\n%s%s\n\n| Column | Type | Default | Meaning |\n|---|---|---|---|\n",
        kind == MS_TABLE_USER ? "Your own tables" : table->name, table->help,
        TIMINGS[table->timings]);
    for (const MsColumnSpec *const *column = table->columns; *column; column++)
      append_column(page, *column);
  }
  return g_string_free(page, FALSE);
}

int main(int argc, char **argv) {
  g_autofree char *page = dup_page();
  return ms_page_print_or_check(page, argc, argv);
}
