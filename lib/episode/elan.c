#include "episode/elan.h"

#include <inttypes.h>
#include <libxml/xmlwriter.h>

#include "base/version.h"
#include "text/duration.h"

#define AUTHOR "ethoduct " ETHODUCT_VERSION
#define TIER_TYPE "episodes"

static void open_element(xmlTextWriter *xml, const char *name)
{
    xmlTextWriterStartElement(xml, BAD_CAST name);
}

/* XML has no way to hold most control characters. */
static char *printable(const char *text)
{
    GString *kept = g_string_new(NULL);

    for (; *text; text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);

        g_string_append_unichar(kept, letter < ' ' || (letter | 1) == 0xffff ? ' ' : letter);
    }
    return g_string_free(kept, FALSE);
}

static void put(xmlTextWriter *xml, const char *name, const char *value)
{
    g_autofree char *text = printable(value);

    xmlTextWriterWriteAttribute(xml, BAD_CAST name, BAD_CAST text);
}

static void put_number(xmlTextWriter *xml, const char *name, const char *prefix, int64_t number)
{
    xmlTextWriterWriteFormatAttribute(xml, BAD_CAST name, "%s%" PRId64, prefix, number);
}

static void close_with_text(xmlTextWriter *xml, const char *value)
{
    g_autofree char *text = printable(value);

    xmlTextWriterWriteString(xml, BAD_CAST text);
    xmlTextWriterEndElement(xml);
}

static gboolean write_property(void *name, void *value, void *xml)
{
    open_element(xml, "PROPERTY");
    put(xml, "NAME", name);
    close_with_text(xml, value);
    return FALSE;
}

static void write_media(xmlTextWriter *xml, const char *media)
{
    g_autofree char *path = g_canonicalize_filename(media, NULL);
    g_autofree char *url = g_filename_to_uri(path, NULL, NULL);
    g_autofree char *lower = g_ascii_strdown(media, -1);

    open_element(xml, "MEDIA_DESCRIPTOR");
    put(xml, "MEDIA_URL", url);
    put(xml, "MIME_TYPE",
        g_str_has_suffix(lower, ".wav")   ? "audio/x-wav"
        : g_str_has_suffix(lower, ".mp4") ? "video/mp4"
                                          : "video/*");
    xmlTextWriterEndElement(xml);
}

static void write_header(xmlTextWriter *xml, const struct elan_document *document)
{
    g_autoptr(GDateTime) moment = g_date_time_new_from_unix_utc(document->date / SECOND);
    g_autofree char *date = g_date_time_format_iso8601(moment);

    put(xml, "AUTHOR", AUTHOR);
    put(xml, "DATE", date);
    put(xml, "FORMAT", "3.0");
    put(xml, "VERSION", "3.0");
    put(xml, "xmlns:xsi", "http://www.w3.org/2001/XMLSchema-instance");
    put(xml, "xsi:noNamespaceSchemaLocation", "http://www.mpi.nl/tools/elan/EAFv3.0.xsd");
    open_element(xml, "HEADER");
    put(xml, "MEDIA_FILE", "");
    put(xml, "TIME_UNITS", "milliseconds");
    if (document->media)
        write_media(xml, document->media);
    g_tree_foreach(document->properties, write_property, xml);
    xmlTextWriterEndElement(xml);
}

/* Annotation N, counted from 1 across the tiers, lies between slots 2N - 1 and 2N. */
static void write_slots(xmlTextWriter *xml, const GArray *annotations, int64_t before)
{
    for (guint i = 0; i < 2 * annotations->len; i++) {
        const struct elan_annotation *one =
            &g_array_index(annotations, struct elan_annotation, i / 2);

        open_element(xml, "TIME_SLOT");
        put_number(xml, "TIME_SLOT_ID", "ts", 2 * before + i + 1);
        put_number(xml, "TIME_VALUE", "", i % 2 ? one->end : one->start);
        xmlTextWriterEndElement(xml);
    }
}

static void write_tier(xmlTextWriter *xml, const struct elan_tier *tier, const char *participant,
                       int64_t before)
{
    open_element(xml, "TIER");
    put(xml, "ANNOTATOR", AUTHOR);
    put(xml, "LINGUISTIC_TYPE_REF", TIER_TYPE);
    if (participant)
        put(xml, "PARTICIPANT", participant);
    put(xml, "TIER_ID", tier->name);
    for (guint i = 0; i < tier->annotations->len; i++) {
        int64_t number = before + i + 1;

        open_element(xml, "ANNOTATION");
        open_element(xml, "ALIGNABLE_ANNOTATION");
        put_number(xml, "ANNOTATION_ID", "a", number);
        put_number(xml, "TIME_SLOT_REF1", "ts", 2 * number - 1);
        put_number(xml, "TIME_SLOT_REF2", "ts", 2 * number);
        open_element(xml, "ANNOTATION_VALUE");
        close_with_text(xml, g_array_index(tier->annotations, struct elan_annotation, i).value);
        xmlTextWriterEndElement(xml);
        xmlTextWriterEndElement(xml);
    }
    xmlTextWriterEndElement(xml);
}

void elan_write(FILE *out, const struct elan_document *document)
{
    xmlTextWriter *xml = xmlNewTextWriter(xmlOutputBufferCreateFile(out, NULL));
    const struct elan_tier *end = document->tiers + document->tier_count;
    int64_t before = 0;

    xmlTextWriterSetIndent(xml, 1);
    xmlTextWriterStartDocument(xml, NULL, "UTF-8", NULL);
    open_element(xml, "ANNOTATION_DOCUMENT");
    write_header(xml, document);
    open_element(xml, "TIME_ORDER");
    for (const struct elan_tier *tier = document->tiers; tier < end; tier++) {
        write_slots(xml, tier->annotations, before);
        before += tier->annotations->len;
    }
    xmlTextWriterEndElement(xml);
    before = 0;
    for (const struct elan_tier *tier = document->tiers; tier < end; tier++) {
        write_tier(xml, tier, document->participant, before);
        before += tier->annotations->len;
    }
    open_element(xml, "LINGUISTIC_TYPE");
    put(xml, "GRAPHIC_REFERENCES", "false");
    put(xml, "LINGUISTIC_TYPE_ID", TIER_TYPE);
    put(xml, "TIME_ALIGNABLE", "true");
    xmlTextWriterEndDocument(xml);
    xmlFreeTextWriter(xml);
}
