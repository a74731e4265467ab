/* The input is prose with references, conditions and charts, woven against one run's results. */
#include "fuzz.h"

static const char program[] = "# T\n```{.c file=m.c}\n```\n```{.run #r}\nm\n```\n";
static const char lessons[] =
    "{'t': {'device': {'name': 'D', 'kind': 'cpu', 'compute_units': 2}, 'runs': {'r': {"
    "'status': 'passed', 'steps': [{'command': 'm', 'output': ''}], 'values': ["
    "{'kind': 'timing', 'name': 'a', 'value': 2, 'low': 1, 'high': 3, 'work': 9, 'unit': 'GB/s'},"
    "{'kind': 'timing', 'name': 'b', 'value': 0, 'low': 0, 'high': 0, 'size': '1'},"
    "{'kind': 'value', 'name': 'n', 'value': -5}, {'kind': 'value', 'name': 'w', 'value': 'x'},"
    "{'kind': 'value', 'name': 's@1', 'value': 1}, {'kind': 'value', 'name': 's@8', 'value': 3},"
    "{'kind': 'span', 'name': 'q', 'label': 'l', 'low': 0, 'high': 1}]}}}}";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *markdown = g_strdup_printf("%s%.*s", program, (int)size, (const char *)data);
    g_autoptr(Book) book = fuzz_read(markdown);
    /* Formulas would call Pandoc. */
    const Page *page = book_first_page(book->chapters->pdata[0]);
    if (mistakes_any(book->mistakes) || page->formulas->len > 0)
        return 0;
    g_autofree char *text = g_strdelimit(g_strdup(lessons), "'", '"');
    g_autoptr(json_t) json = json_loads(text, 0, NULL);
    g_assert(json);
    g_autoptr(Results) results = results_from_json("fuzz", json);
    fuzz_weave(book, results);
    return 0;
}
