"""What other programs call a language's patterns. These are tables of facts, with no logic."""

# The configuration node of each dictionary that LibreOffice bundles, and the locales it serves.
# From the dictionaries.xcu files of github.com/LibreOffice/dictionaries, at f2ff990 (July 2026).
# A node that serves one locale and is named after it, as HyphDic_hu-HU is, needs no entry.
LIBREOFFICE_NODES = {
    "HyphDic_af-ZA": "af-ZA af-NA",
    "HyphDic_as_IN": "as-IN",
    "HyphDic_be_BY": "be-BY",
    "hyph_ca_ANY": "ca-ES ca-ES-valencia ca-AD ca-FR ca-IT",
    "HyphDic_cs_CZ": "cs-CZ",
    "HyphDic_de-DE": "de de-DE",
    "HyphDic_el_GR": "el-GR",
    "HyphDic_en-GB": (
        "en-GB en-ZA en-NA en-ZW en-AU en-CA en-IE en-IN en-BZ en-BS en-GH en-JM en-MW en-NZ en-TT"
    ),
    "HyphDic_en-US": "en-US en-IL en-PH",
    "HyphDic_es": (
        "es-AR es-BO es-CL es-CO es-CR es-CU es-DO es-EC es-ES es-GQ es-GT "
        "es-HN es-MX es-NI es-PA es-PE es-PH es-PR es-PY es-SV es-US es-UY "
        "es-VE"
    ),
    "HyphDic_fr": "fr-FR fr-BE fr-CA fr-CH fr-LU fr-MC fr-BF fr-CI fr-SN fr-ML fr-NE fr-TG fr-BJ",
    "HyphDic_gl": "gl gl-ES",
    "HyphDic_is": "is is-IS",
    "HyphDic_it-IT": "it-IT it-CH",
    "HyphDic_kn_IN": "kn-IN",
    "HyphDic_lt": "lt-LT",
    "HyphDic_mn-MN": "mn-Cyrl-MN",
    "HyphDic_nl-NL": "nl-AW nl-BE nl-NL nl-SR",
    "HyphDic_or_IN": "or-IN",
    "org.openoffice.pl.HyphDic_pl_PL": "pl-PL",
    "HyphDic_pt_PT": "pt-PT",
    "HyphDic_roRO": "ro-RO",
    "HyphDic_sk_SK": "sk-SK",
    "HyphDic_sl_SI": "sl-SI",
    "HyphDic_sq_AL": "sq-AL",
    "HyphDic_sr": "sr-RS sr-CS",
    "HyphDic_sr_Latn": "sr-Latn-RS sr-Latn-CS",
    "HyphDic_sv": "sv-SE sv-FI",
    "HyphDic_te_IN": "te te-IN",
}

# hyph-utf8's tag, where it is not just the language's code. The longest key that fits counts.
# From the files and loaders of github.com/hyphenation/tex-hyphen.
TEX_TAGS = {
    "am": "mul-ethi",
    "de": "de-1996",
    "el": "el-monoton",
    "en": "en-us",
    **{locale.lower(): "en-gb" for locale in LIBREOFFICE_NODES["HyphDic_en-GB"].split()},
    "ku": "kmr",
    "mn": "mn-cyrl",
    "sh": "sh-latn",
    "sr": "sh-cyrl",
    "sr-latn": "sh-latn",
    "zh": "zh-latn-pinyin",
}

# The tags whose loaders give pdfTeX no letters but a to z.
TEX_ASCII_TAGS = {"en-gb", "en-us", "it", "pms", "rm"}

# TeX's own language, which loads Knuth's hyphen.tex although hyph-utf8 has a file for it.
TEX_DEFAULT_TAG, TEX_DEFAULT_LANGUAGE = "en-us", "english"
