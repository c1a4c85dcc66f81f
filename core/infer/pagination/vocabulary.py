"""Matches the words and class names that pagers use, in the web's main languages."""

import re

from pagepluck.core.infer.features.value_types import has_letter

_NEXT = (
    r"next|forward|weiter|vorwärts|vor|nächste[rs]?|naechste|suivante?s?|suiv|siguientes?|sig|próxim[ao]s?|proxim[ao]"
    r"|seguinte|avançar|adelante|següent|successiv[aoie]|succ|avanti|prossim[ao]|seguente|volgende|verder|nästa"
    r"|neste|næste|næsta|seuraava\w*|järgmine|nākam\w+|kitas|toliau|następn\w+|nastepn\w+|dalej|další|dalsi"
    r"|následující|ďalš\w+|ďalej|nasledujúc\w+|naslednj\w+|naprej|sljedeć\w+|sledeć\w+|dalje|következő|tovább"
    r"|următo\w+|urmato\w+|înainte|inainte|sonraki|[iİ]̇?leri|növbəti|επόμεν\w+|следующ\w+|след|далее|дальше"
    r"|впер[её]д|наступн\w+|далі|следващ\w+|напред|следећ\w+|следна|келесі|הבאה?|التالي[ةه]?|التالى|بعدی?|بعدي|اگلا"
    r"|अगला|अगले|अगली|आगे|পরবর্তী|அடுத்து"
    r"|ถัดไป|หน้าถัดไป|ต่อไป|หน้าต่อไป|tiếp(?: theo)?|sau|kế tiếp|berikut(?:nya)?|selanjutnya|lanjut"
    r"|seterusnya|susunod|下一?[页頁]|[后後]一?[页頁]|下一[个個]"
    r"|次(?:へ|の|ページ|頁)?(?:進む)?|つぎへ?|다음"
)
_PREVIOUS = (
    r"prev|previous|back|newer|zurück|vorherige\w*|vorige|neuere|précédente?s?|préc|anteriore?s?|precedent[ei]"
    r"|indietro|föregående|forrige|edellinen|poprzedni\w*|wstecz|předchozí|előző|önceki|geri|προηγούμεν\w+"
    r"|пред\w*|назад|попередн\w+|הקודם|السابق\w*|قبلی|पिछला|ก่อนหน้า|trước|sebelumnya|上一?[页頁]|前一?[页頁]|前へ|前の|이전"
)
_ENDS = (
    r"last|first|end|letzte\w*|erste\w*|ende|derni[eè]re?|premi[eè]re?|fin|[uú]ltim[ao]|prime\w+|prima|laatste|eerste"
    r"|sista|ostatni\w*|poslední|son|последн\w+|перв\w+|конец|начало|остання|الأخير\w*|cuối|[尾末首][页頁]|最[后後初]|마지막|처음|맨끝"
)
_OLDER = (
    r"older|earlier|ältere\w*|anciens?|anciennes|antigu[ao]s"
    r"|antig[ao]s|vecchi\w*|meno recenti|oudere?|äldre|ældre|eldre"
    r"|vanhemmat|starsze|starší|régebbi|eski|раньше|ранее"
    r"|старые|старіші|lama|cũ hơn|較舊|较旧|较早|更早|古い|過去の"
)
_MORE = (
    r"load more(?: \w+)?|(?:(?:show|view|see) )?(?:\d+ )?more (?:results|items|products|posts|articles)"
    r"|(?:mehr|weitere)(?: \w+)? laden|weitere (?:ergebnisse|produkte|artikel)(?: anzeigen)?|charger plus"
    r"|(?:voir |afficher )?plus de (?:résultats|produits)|cargar más|carregar mais|carica altr\w|meer laden"
    r"|(?:показать|загрузить) ещ[её]|załaduj więcej|daha fazla yükle|加载更多|載入更多|さらに読み込む"
)
_PAGE = (
    r"pages?|results?|items?|entries|posts|articles|products|records|set|go|to|the|of|seite|zur|einträge|beiträge"
    r"|ergebnisse|p[aá]gin[ae]|pàgina|la|à|a|ir|aller|vai|alla|para|sida|side|sivu|stron[ay]|str[aá]n[ak]a?|oldal|sayfa"
    r"|σελίδα|страниц\w|стр|на|сторінка|עמוד|ال?صفحة|صفحه|पृष्ठ|पेज|trang|halaman|ページ|[页頁件へを]|表示|結果|페이지|개"
)
_OTHER_THING = (
    r"post|article|story|thread|topic|product|item|image|photo|picture|video|slide|month|week|day|year|step"
    r"|event|song|track|lesson|question|thema|beitrag|artikel|bild|monat|sujet|mois|tema|mes|тема|месяц|статья|фото"
)


def _any_of(words: str) -> re.Pattern[str]:
    """Compile a pattern for any of some words: whole ones, in scripts that part their words."""
    letter = r"[a-zà-ɏͰ-ۿḀ-ỿ]"
    return re.compile(
        rf"(?:(?<!{letter})|(?!{letter}))(?:{words})(?:(?!{letter})|(?<!{letter}))", re.IGNORECASE
    )


NEXT, PREVIOUS, ENDS, OLDER, MORE, PAGE, OTHER_THING = map(
    _any_of, (_NEXT, _PREVIOUS, _ENDS, _OLDER, _MORE, _PAGE, _OTHER_THING)
)
MORE_OF = _any_of("more|mehr|weitere|plus|más|mais|altri|meer|ещ[её]|więcej|更多|もっと見る|더 ?보기")
ARROW = re.compile(
    r"[-=]*[>›→⟩〉〉＞❯▶►▸▷⇒➔➜➡⟶]\ufe0f?|(?:chevron|arrow|keyboard_arrow)_(?:right|forward)\w*"
)
JUMP = re.compile(r"[.•·]{3}|[…⋯]|\D*\b(?:[2-9]|\d\d) ?(?:pages|seiten|p[aá]ginas|страниц|[页頁])\W*", re.I)
DOUBLE_ARROW = re.compile(r"»|>>>?|››|≫|＞＞|》|⟫|▶▶|►►")

NAMED_NEXT = re.compile(
    r"next(?!gen|js|day|ra|ern)|nxt|forward|fwd|older|weiter|suivant|siguiente", re.IGNORECASE
)
NAMED_RIGHT = re.compile(
    r"(?:arr(?:ow)?|chevron|angle|caret|icon|page|pager)[-_]?r(?:ight)?(?![a-z])|right[-_]?arr"
)
NAMED_BACK = re.compile(r"prev(?!iew)|back(?!g)|newer", re.IGNORECASE)
NAMED_END = re.compile(r"last|first|double", re.IGNORECASE)
NAMED_PAGER = re.compile(
    r"pagin|paging|pager|page[-_]?(?:nav|num|link|list|bar|control)|pages\b|pagenavi", re.I
)
NAMED_SLIDER = re.compile(r"carousel|slide|slick|swiper|owl-|lightbox|calendar|datepick|bx-|flex-dir", re.I)
NAMED_CURRENT = re.compile(
    r"current|(?<!in)activ|selected|(?<![a-z])(?:cur|curr|on|now|sel|act|here|this\w*)\b", re.I
)
NAMED_DISABLED = re.compile(r"(?<![:\w])disabled|[-_]disabled|inactive|unavailable", re.IGNORECASE)
_LETTER = re.compile(r"[^\W\d_]")


def only_says(words: re.Pattern[str], text: str) -> bool:
    """Tell whether a text is one of these words with only signs, numbers and words like "page"."""
    first = _LETTER.search(text)
    # The first word settles nearly every text, at a small part of the cost.
    if first is None or not (words.match(text, first.start()) or PAGE.match(text, first.start())):
        return False
    rest, count = words.subn(" ", text)
    return count > 0 and not has_letter(PAGE.sub("", rest))
