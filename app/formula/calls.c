/* The functions: what each takes, and the instructions that it comes to. */
#include "formula/numeric-private.h"
#include "formula/parser-private.h"
#include "formula/rule-names.h"

#include <glib/gi18n.h>

/* Each parser of a function reads its arguments, up to the closing bracket. */
typedef struct Function Function;
struct Function {
  const char *name;
  void (*parse)(MsParser *parser, const Function *function);
  const char *usage;
  MsOp op;
  MsNumeric numeric; /* for MS_OP_NUMERIC */
  double second;     /* what it takes for a second argument that is left out */
};

static bool has_more(MsParser *parser) {
  return ms_parser_accept(parser, MS_TOKEN_COMMA);
}

static MsParsed parse_next(MsParser *parser, const Function *function) {
  ms_parser_expect(parser, MS_TOKEN_COMMA, function->usage);
  return ms_parse_argument(parser);
}

static void parse_single(MsParser *parser, const Function *function) {
  MsParsed only = ms_parse_argument(parser);
  parser->draft.uses_chance |= function->op == MS_OP_CHANCE;
  if (function->op == MS_OP_NUMERIC)
    ms_emit_constant(parser, MS_NUMBER(function->second), only.span);
  ms_emit(parser, function->op, function->numeric, only.span, only.span);
}

static void parse_two(MsParser *parser, const Function *function) {
  MsParsed first = ms_parse_argument(parser);
  ms_emit(parser, function->op, function->numeric, first.span, parse_next(parser, function).span);
}

/* With one argument it is `op`, and with two `numeric`. */
static void parse_one_or_two(MsParser *parser, const Function *function) {
  MsParsed first = ms_parse_argument(parser);
  if (has_more(parser)) {
    ms_emit(parser, MS_OP_NUMERIC, function->numeric, first.span, ms_parse_argument(parser).span);
    return;
  }
  if (function->op == MS_OP_NUMERIC)
    ms_emit_constant(parser, MS_NUMBER(function->second), first.span);
  ms_emit(parser, function->op, function->numeric, first.span, first.span);
}

static void parse_roll(MsParser *parser, const Function *function) {
  MsParsed first = ms_parse_argument(parser);
  parser->draft.rolls = true;
  if (has_more(parser))
    ms_emit(parser, MS_OP_ROLL_BETWEEN, 0, first.span, ms_parse_argument(parser).span);
  else
    ms_emit_on(parser, MS_OP_ROLL, first);
  ms_forget_texts(parser, first);
}

static guint fold_arguments(MsParser *parser, MsOp op, MsParsed first) {
  guint count = 1;
  for (; has_more(parser); count++)
    ms_emit(parser, op, 0, first.span, ms_parse_argument(parser).span);
  return count;
}

static void parse_many(MsParser *parser, const Function *function) {
  fold_arguments(parser, function->op, ms_parse_argument(parser));
}

static void parse_average(MsParser *parser, const Function *function) {
  MsParsed first = ms_parse_argument(parser);
  ms_emit_constant(parser, MS_NUMBER(fold_arguments(parser, MS_OP_ADD, first)), first.span);
  ms_emit_on(parser, MS_OP_DIVIDE, first);
}

static void parse_clamp(MsParser *parser, const Function *function) {
  MsParsed value = ms_parse_argument(parser);
  ms_emit(parser, MS_OP_MAX, 0, value.span, parse_next(parser, function).span);
  ms_emit(parser, MS_OP_MIN, 0, value.span, parse_next(parser, function).span);
}

static void parse_if(MsParser *parser, const Function *function) {
  guint to_else = ms_emit_on(parser, MS_OP_JUMP_UNLESS, ms_parse_argument(parser));
  guint to_end = ms_emit_on(parser, MS_OP_JUMP, parse_next(parser, function));
  ms_land_jump(parser, to_else);
  parse_next(parser, function);
  ms_land_jump(parser, to_end);
}

/* Reads the result of a case whose test is the instruction `test`. Until they land, the jumps past
 * the other cases form a chain, which ends at 0; returns its new head. */
static guint parse_result(MsParser *parser, guint test, guint exits) {
  MsSpan span = ms_parse_argument(parser).span;
  exits = ms_emit(parser, MS_OP_JUMP, exits, span, span);
  ms_land_jump(parser, test);
  return exits;
}

static void land_exits(MsParser *parser, guint exits) {
  while (exits > 0) {
    guint next = g_array_index(parser->draft.code, MsInstruction, exits).argument;
    ms_land_jump(parser, exits);
    exits = next;
  }
}

static void parse_ifs(MsParser *parser, const Function *function) {
  MsSpan first = {parser->token.start, parser->token.end};
  guint exits = 0;
  do {
    guint test = ms_emit_on(parser, MS_OP_JUMP_UNLESS, ms_parse_argument(parser));
    ms_parser_expect(parser, MS_TOKEN_COMMA, function->usage);
    exits = parse_result(parser, test, exits);
  } while (has_more(parser));
  ms_emit(parser, MS_OP_NO_CASE, MS_NO_CONDITION, first, first);
  land_exits(parser, exits);
}

static void parse_switch(MsParser *parser, const Function *function) {
  MsParsed value = ms_parse_argument(parser);
  ms_forget_texts(parser, value);
  MsParsed next = parse_next(parser, function);
  ms_parser_expect(parser, MS_TOKEN_COMMA, function->usage);
  guint exits = 0;
  do {
    ms_compare_texts(parser, next, value);
    exits = parse_result(parser, ms_emit_on(parser, MS_OP_CASE, next), exits);
    if (!has_more(parser)) {
      ms_emit(parser, MS_OP_NO_CASE, MS_NO_EQUAL, value.span, value.span);
      break;
    }
    next = ms_parse_argument(parser);
  } while (has_more(parser));
  land_exits(parser, exits);
  ms_emit_on(parser, MS_OP_REPLACE, value);
}

static void parse_choose(MsParser *parser, const Function *function) {
  MsParsed place = ms_parse_argument(parser);
  ms_emit_on(parser, MS_OP_FLOOR, place);
  ms_parser_expect(parser, MS_TOKEN_COMMA, function->usage);
  guint exits = 0, count = 0;
  do {
    ms_emit_constant(parser, MS_NUMBER(++count), place.span);
    exits = parse_result(parser, ms_emit_on(parser, MS_OP_CASE, place), exits);
  } while (has_more(parser));
  ms_emit(parser, MS_OP_NO_CASE, MS_NO_PLACE, place.span, place.span);
  land_exits(parser, exits);
  ms_emit_on(parser, MS_OP_REPLACE, place);
}

static void parse_iferror(MsParser *parser, const Function *function) {
  MsGuarded guarded = {parser->draft.code->len, parser->depth};
  guint guard = ms_emit_on(parser, MS_OP_GUARD, ms_parse_argument(parser));
  g_array_index(parser->draft.code, MsInstruction, guard).guarded = guarded;
  parse_next(parser, function);
  ms_land_jump(parser, guard);
}

static void parse_conditions(MsParser *parser, const Function *function) {
  MsParsed last = ms_parse_argument(parser);
  while (has_more(parser)) {
    guint jump = ms_emit_on(parser, function->op, last);
    last = ms_parse_argument(parser);
    ms_land_jump(parser, jump);
  }
  ms_emit_on(parser, MS_OP_TRUTH, last);
}

/* Reads the name of a table, or with `table` of one of its columns, which must be in quotes. */
static const char *parse_quoted(MsParser *parser, const Function *function, const char *table) {
  if (parser->token.kind != MS_TOKEN_TEXT) {
    ms_parser_fail(parser, MS_FAULT_SYNTAX, function->usage);
    return "";
  }
  MsMention *mention = ms_mention_token(parser, table ? MS_MENTION_KEY_COLUMN : MS_MENTION_TABLE);
  mention->context = table;
  ms_parser_advance(parser);
  return mention->text;
}

static void mention_key(MsParser *parser, MsMentionKind kind, MsParsed key, MsTableUse use) {
  MsMention mention = {kind, key.span.end, key.span.end, key.name, use.table, key.table};
  if (key.name && use.kind == MS_USE_CELL)
    g_array_append_val(parser->draft.mentions, mention);
}

static void parse_cell_of(MsParser *parser, const Function *function, MsTableUseKind kind) {
  MsTableUse use = {kind, parse_quoted(parser, function, NULL)};
  MsParsed row = parse_next(parser, function);
  ms_consume_texts(parser, row, (MsMention){MS_MENTION_LOOKUP_ROW, .context = use.table});
  mention_key(parser, MS_MENTION_ROW_KEY, row, use);
  MsParsed column = parse_next(parser, function);
  ms_consume_texts(parser, column, (MsMention){MS_MENTION_LOOKUP_COLUMN, .context = use.table});
  mention_key(parser, MS_MENTION_COLUMN_KEY, column, use);
  use.column = column.text;
  if (kind == MS_USE_TIER && has_more(parser))
    use.key = parse_quoted(parser, function, use.table);
  ms_emit_table_use(parser, MS_OP_LOOKUP, use, row.span, column.span);
}

static void parse_lookup(MsParser *parser, const Function *function) {
  parse_cell_of(parser, function, MS_USE_CELL);
}

static void parse_tier(MsParser *parser, const Function *function) {
  parse_cell_of(parser, function, MS_USE_TIER);
}

static void parse_tally(MsParser *parser, const Function *function, MsTableUseKind kind) {
  MsTableUse use = {kind, parse_quoted(parser, function, NULL)};
  ms_parser_expect(parser, MS_TOKEN_COMMA, function->usage);
  use.key = parse_quoted(parser, function, use.table);
  MsParsed wanted = parse_next(parser, function);
  ms_consume_texts(parser, wanted,
                   (MsMention){MS_MENTION_CRITERION, .context = use.key, .table = use.table});
  if (kind == MS_USE_SUM)
    use.column = has_more(parser) ? parse_quoted(parser, function, use.table) : use.key;
  ms_emit_constant(parser, MS_TEXT(use.key), wanted.span);
  ms_emit_table_use(parser, MS_OP_LOOKUP, use, wanted.span, wanted.span);
}

static void parse_countif(MsParser *parser, const Function *function) {
  parse_tally(parser, function, MS_USE_COUNT);
}

static void parse_sumif(MsParser *parser, const Function *function) {
  parse_tally(parser, function, MS_USE_SUM);
}

static void parse_stacks(MsParser *parser, const Function *function) {
  g_autoptr(GString) name = g_string_new(MS_STACKS_PREFIX);
  g_string_append_printf(name, "%s.", parser->word->str);
  MsRuleName parsed;
  MsSpan span = {parser->token.start};
  if (parser->token.kind != MS_TOKEN_NAME || !ms_rule_name_parse(name->str, &parsed) ||
      *parsed.status)
    ms_parser_fail(parser, MS_FAULT_SYNTAX, function->usage);
  ms_parser_advance(parser);
  ms_parser_expect(parser, MS_TOKEN_COMMA, function->usage);
  if (parser->token.kind != MS_TOKEN_TEXT) {
    ms_parser_fail(parser, MS_FAULT_SYNTAX, function->usage);
    return;
  }
  span.end = parser->token.end;
  MsMention *status = ms_mention_token(parser, MS_MENTION_STATUS);
  status->context = ms_draft_keep(&parser->draft, g_string_append(name, status->text));
  ms_emit_read(parser, status->context, span);
  ms_parser_advance(parser);
}

static const char one_number[] = N_("This function takes one number");
static const char two_numbers[] = N_("This function takes two numbers");
static const char one_or_two[] = N_("This function takes one number or two");

static const Function functions[] = {
    {"if", parse_if, N_("Write if(condition, then, otherwise)")},
    {"ifs", parse_ifs, N_("Write ifs(condition, result, …), with a result for each condition")},
    {"switch", parse_switch, N_("Write switch(value, case, result, …, otherwise)")},
    {"choose", parse_choose, N_("Write choose(number, first, second, …)")},
    {"iferror", parse_iferror, N_("Write iferror(value, otherwise)")},
    {"and", parse_conditions, NULL, MS_OP_AND},
    {"or", parse_conditions, NULL, MS_OP_OR},
    {"min", parse_many, NULL, MS_OP_MIN},
    {"max", parse_many, NULL, MS_OP_MAX},
    {"sum", parse_many, NULL, MS_OP_ADD},
    {"average", parse_average},
    {"clamp", parse_clamp, N_("Write clamp(value, low, high)")},
    {"floor", parse_one_or_two, one_or_two, MS_OP_FLOOR, MS_NUMERIC_FLOOR},
    {"ceil", parse_one_or_two, one_or_two, MS_OP_CEIL, MS_NUMERIC_CEILING},
    {"ceiling", parse_one_or_two, one_or_two, MS_OP_CEIL, MS_NUMERIC_CEILING},
    {"int", parse_single, one_number, MS_OP_FLOOR},
    {"round", parse_one_or_two, N_("Write round(value) or round(value, digits)"), MS_OP_ROUND,
     MS_NUMERIC_ROUND},
    {"roundup", parse_one_or_two, one_or_two, MS_OP_NUMERIC, MS_NUMERIC_ROUND_UP},
    {"rounddown", parse_one_or_two, one_or_two, MS_OP_NUMERIC, MS_NUMERIC_ROUND_DOWN},
    {"trunc", parse_one_or_two, one_or_two, MS_OP_NUMERIC, MS_NUMERIC_ROUND_DOWN},
    {"mround", parse_two, two_numbers, MS_OP_NUMERIC, MS_NUMERIC_MULTIPLE},
    {"mod", parse_two, two_numbers, MS_OP_MODULO},
    {"abs", parse_single, one_number, MS_OP_ABS},
    {"sign", parse_single, one_number, MS_OP_NUMERIC, MS_NUMERIC_SIGN},
    {"sqrt", parse_single, one_number, MS_OP_SQRT},
    {"power", parse_two, two_numbers, MS_OP_POWER},
    {"exp", parse_single, one_number, MS_OP_NUMERIC, MS_NUMERIC_EXP},
    {"ln", parse_single, one_number, MS_OP_NUMERIC, MS_NUMERIC_LN},
    {"log", parse_one_or_two, one_or_two, MS_OP_NUMERIC, MS_NUMERIC_LOG, 10},
    {"log10", parse_single, one_number, MS_OP_NUMERIC, MS_NUMERIC_LOG, 10},
    {"lookup", parse_lookup,
     N_("Write lookup(\"table\", row, column), with the table’s name in quotes")},
    {"tier", parse_tier,
     N_("Write tier(\"table\", value, column), with the table’s name in quotes")},
    {"countif", parse_countif,
     N_("Write countif(\"table\", \"column\", value), with both names in quotes")},
    {"sumif", parse_sumif,
     N_("Write sumif(\"table\", \"column\", value, \"column to add\"), with the names in quotes")},
    {"roll", parse_roll, N_("Write roll(dice) or roll(low, high)")},
    {"chance", parse_single, one_number, MS_OP_CHANCE},
    {"stacks", parse_stacks,
     N_("Write stacks(self, \"status\"), with the status’s name in quotes")},
};

void ms_parse_call(MsParser *parser) {
  for (const Function *f = functions; f < functions + G_N_ELEMENTS(functions); f++) {
    if (g_ascii_strcasecmp(parser->word->str, f->name) != 0)
      continue;
    ms_parser_advance(parser);
    if (!ms_parser_accept(parser, MS_TOKEN_OPEN))
      ms_parser_fail(parser, MS_FAULT_SYNTAX, N_("A condition is missing before “and” or “or”"));
    f->parse(parser, f);
    ms_parser_expect(parser, MS_TOKEN_CLOSE, f->usage);
    return;
  }
  ms_parser_fail(parser, MS_FAULT_UNKNOWN_FUNCTION, NULL);
}
