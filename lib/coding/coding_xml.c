/* ELAN files, and the annotation XML of Goodwin et al. */
#include "coding/coding.h"

#include <libxml/parser.h>
#include <libxml/tree.h>
#include <string.h>

#include "text/number.h"

#define UNALIGNED INT64_MIN

enum { MAX_REFERENCE_DEPTH = 64 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

static bool is_named(const xmlNode *node, const char *name)
{
    return node->type == XML_ELEMENT_NODE && strcmp((const char *)node->name, name) == 0;
}

/* The first element of that name from `node` on, or NULL. */
static xmlNode *seek(xmlNode *node, const char *name)
{
    while (node && !is_named(node, name))
        node = node->next;
    return node;
}

static xmlNode *child(const xmlNode *parent, const char *name)
{
    return parent ? seek(parent->children, name) : NULL;
}

static const char *text_in(const xmlNode *text)
{
    return text && text->content &&
                   (text->type == XML_TEXT_NODE || text->type == XML_CDATA_SECTION_NODE)
               ? (const char *)text->content
               : "";
}

static const char *property(const xmlNode *node, const char *name)
{
    const xmlAttr *attribute = xmlHasProp(node, (const xmlChar *)name);

    return text_in(attribute ? attribute->children : NULL);
}

static char *child_text(const xmlNode *parent, const char *name)
{
    const xmlNode *node = child(parent, name);
    GString *text = g_string_new(NULL);

    for (const xmlNode *part = node ? node->children : NULL; part; part = part->next)
        g_string_append(text, text_in(part));
    return g_strstrip(g_string_free(text, FALSE));
}

static bool locate(const struct coding *coding, const xmlNode *node, GError **error)
{
    g_prefix_error(error, "%s:%ld: ", coding->name, xmlGetLineNo(node));
    return false;
}

/* Its times are written in the sensors' own clock, which counts as UTC. */
static bool read_goodwin_time(const xmlNode *annotation, const char *name, struct coded_time *time,
                              GError **error)
{
    g_autofree char *text = child_text(annotation, name);
    struct stamp stamp;

    if (!stamp_parse(text, strlen(text), DATE_ORDER_UNKNOWN, &stamp) || !stamp.has_date ||
        stamp.ambiguous)
        return fail(error, "%s is '%.60s', not a date and time", name, text);
    stamp.has_offset = true;
    *time = coded_stamp(&stamp);
    return true;
}

static bool read_goodwin(struct coding *coding, const xmlNode *root, GError **error)
{
    for (xmlNode *node = child(root, "ANNOTATION"); node; node = seek(node->next, "ANNOTATION")) {
        g_autofree char *label = child_text(node, "LABEL");
        struct coded_interval interval = { .label = label };

        if (!read_goodwin_time(node, "START_DT", &interval.start, error) ||
            !read_goodwin_time(node, "STOP_DT", &interval.end, error) ||
            !coding_add(coding, interval, error))
            return locate(coding, node, error);
    }
    return true;
}

struct elan {
    GHashTable *slots;       /* int64_t times by id */
    GHashTable *annotations; /* nodes by id */
    GPtrArray *ordered;      /* the same nodes, tier by tier */
};

static int64_t *slot_of(const struct elan *elan, const xmlNode *annotation, bool at_end)
{
    return g_hash_table_lookup(elan->slots,
                               property(annotation, at_end ? "TIME_SLOT_REF2" : "TIME_SLOT_REF1"));
}

/* ELAN shows slots without a time evenly spaced between their tier's aligned ones. */
static void align_slots(const GPtrArray *chain)
{
    int64_t **slots = (int64_t **)chain->pdata;

    for (guint i = 1, from = 0; i < chain->len; i++) {
        if (*slots[i] == UNALIGNED)
            continue;
        for (guint k = from + 1; k < i && *slots[from] != UNALIGNED; k++)
            *slots[k] = *slots[from] + (*slots[i] - *slots[from]) / (i - from) * (k - from);
        from = i;
    }
}

static void index_tier(struct elan *elan, const xmlNode *tier)
{
    g_autoptr(GPtrArray) chain = g_ptr_array_new();

    for (xmlNode *node = child(tier, "ANNOTATION"); node; node = seek(node->next, "ANNOTATION")) {
        xmlNode *annotation = xmlFirstElementChild(node);

        if (!annotation)
            continue;
        g_hash_table_insert(elan->annotations, (char *)property(annotation, "ANNOTATION_ID"),
                            annotation);
        g_ptr_array_add(elan->ordered, annotation);
        for (int at_end = 0; at_end < 2; at_end++) {
            int64_t *slot = slot_of(elan, annotation, at_end);

            if (slot && (chain->len == 0 || chain->pdata[chain->len - 1] != slot))
                g_ptr_array_add(chain, slot);
        }
    }
    align_slots(chain);
}

static bool add_annotation(struct coding *coding, const struct elan *elan,
                           const xmlNode *annotation, GError **error)
{
    g_autofree char *value = child_text(annotation, "ANNOTATION_VALUE");
    const char *tier = property(annotation->parent->parent, "TIER_ID");
    const xmlNode *timed = annotation;

    for (int depth = 0; timed && is_named(timed, "REF_ANNOTATION") && depth < MAX_REFERENCE_DEPTH;
         depth++)
        timed = g_hash_table_lookup(elan->annotations, property(timed, "ANNOTATION_REF"));

    const int64_t *start = timed ? slot_of(elan, timed, false) : NULL;
    const int64_t *end = timed ? slot_of(elan, timed, true) : NULL;

    if (!start || !end || *start == UNALIGNED || *end == UNALIGNED)
        return fail(error, "an annotation in tier '%s' has no times", tier);

    /* With a tier for each behaviour, coders leave the values empty. */
    return coding_add(coding,
                      (struct coded_interval){ coded_seconds(*start), coded_seconds(*end),
                                               *value ? value : tier, .tier = tier },
                      error);
}

static bool read_elan(struct coding *coding, const xmlNode *root, GError **error)
{
    g_autoptr(GHashTable) slots = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) annotations = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) ordered = g_ptr_array_new();
    struct elan elan = { slots, annotations, ordered };

    for (xmlNode *node = child(child(root, "TIME_ORDER"), "TIME_SLOT"); node;
         node = seek(node->next, "TIME_SLOT")) {
        const char *value = property(node, "TIME_VALUE");
        int64_t time = UNALIGNED;

        if (*value && (!number_parse_scaled(value, strlen(value), '.', 6, &time) || time < 0)) {
            fail(error, "'%.60s' is not a time in milliseconds", value);
            return locate(coding, node, error);
        }
        g_hash_table_insert(slots, (char *)property(node, "TIME_SLOT_ID"),
                            g_memdup2(&time, sizeof time));
    }
    for (xmlNode *tier = child(root, "TIER"); tier; tier = seek(tier->next, "TIER"))
        index_tier(&elan, tier);
    for (guint i = 0; i < ordered->len; i++)
        if (!add_annotation(coding, &elan, ordered->pdata[i], error))
            return locate(coding, ordered->pdata[i], error);
    return true;
}

bool coding_read_xml(struct coding *coding, struct text_input *input, GError **error)
{
    struct bytes text = text_input_held(input);
    g_autoptr(xmlDoc) document = xmlReadMemory((const char *)text.data, (int)text.size, NULL, NULL,
                                               XML_PARSE_NONET | XML_PARSE_NOERROR |
                                                   XML_PARSE_NOWARNING | XML_PARSE_BIG_LINES);
    const xmlNode *root = document ? xmlDocGetRootElement(document) : NULL;
    const xmlError *fault = xmlGetLastError();

    if (!root) {
        g_autofree char *cause = g_strchomp(g_strdup(fault ? fault->message : "it is empty"));

        return fail(error, "%s:%d: the XML is malformed: %s", coding->name, fault ? fault->line : 1,
                    cause);
    }
    if (is_named(root, "ANNOTATION_DOCUMENT"))
        return read_elan(coding, root, error);
    if (is_named(root, "DATA"))
        return read_goodwin(coding, root, error);
    return fail(error,
                "%s: its root is <%s>, so it is neither an ELAN file nor annotations in a "
                "<DATA> element",
                coding->name, (const char *)root->name);
}
