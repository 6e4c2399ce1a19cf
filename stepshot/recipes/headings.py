"""The words that name the parts of a recipe."""

import re
import unicodedata

from stepshot.recipes.lines import Role

_NAMES = {
    Role.INGREDIENTS: r"""(the\ |main\ )?ingredients?(\ list|\ needed)?|(what\ )?you(.ll|\ will)?\ need
        |shopping\ list|材料(一覧|と分量|・分量)?|食材|用意する(もの|物)|原料|用料
        |zutaten|ingr[eé]di[eë]nt(s|es|i|en)|ingredienser|składniki|ингредиенты|재료""",
    Role.STEPS: r"""(the\ |cooking\ |recipe\ )?(directions?|instructions?|method|steps|procedure)
        |process|preparation(\ steps)?|step.by.step(\ instructions)?
        |how\ to\ (make|cook|prepare)(\ .{1,40})?|what\ to\ do
        |(作|つく)り(方|かた)(・手順)?|(調理)?(手順|工程)|調理(方)?法|做法|步骤
        |zubereitung|anleitung|pr[eé]para(tion|ción|zione|ção)|[eé]tapes|instrucciones|elaboración|pasos
        |procedimento|modo\ de\ preparo|bereiding(swijze)?|przygotowanie|приготовление|만드는\ ?법|조리법""",
    Role.NOTES: r"""((recipe|cook.?s|chef.?s|pro|top|helpful|final|closing|storage|serving)\ )?
        (notes?|tips?|hints?|remarks|variations?|substitutions?|suggestions?|sizes?)
        (\ (and|&)\ (notes|tips|tricks|variations|substitutions))?
        |storage|storing|make.ahead|nutrition(al)?(\ \w+)?|equipment|tools|utensils|faqs?|sources?|credits?
        |(料理の|調理の|ワン)?(コツ|ポイント|アドバイス|メモ)([・&と]?(コツ|ポイント|アドバイス))?
        |備考|補足|注意(点|事項)?|保存(方法)?|アレンジ|栄養(成分|価)?|(調理)?(道具|器具)|参考|出典
        |このレシピの生い立ち|tipps?|hinweise?|notas?|consejos?|astuces?|conseils?|consigli""",
    Role.INTRO: r"description|introduction|intro|about|overview|summary|概要|説明|紹介|はじめに",
    Role.DROPPED: r"(table\ of\ )?contents|comments|reviews|related\ (recipes|posts)|目次|コメント",
}
_PATTERNS = {role: re.compile(names, re.IGNORECASE | re.VERBOSE) for role, names in _NAMES.items()}
_STAGE = re.compile(
    r"prep|(?:to )?(?:serve|assemble|finish|bake|cook)|assembly|(?:serv|assembl|finish|bak|cook)ing"
    r"|下?準備|下ごしらえ|仕上げ|盛り[付つ]け",
    re.IGNORECASE,
)
_COUNT = r"\d+(?:\s?(?:[-–~〜～]|to)\s?\d+)?"
_SERVINGS = re.compile(
    rf"(?:約\s?)?{_COUNT}\s?(?:人[分前]|[個枚本台皿食]分)|(?:serves|makes)\s{_COUNT}[\w ]{{0,20}}"
    rf"|(?:for\s)?{_COUNT}\s(?:servings?|portions?|people|persons?|personen|personnes|personas)",
    re.IGNORECASE,
)
_SERVINGS_LABEL = re.compile(
    r"\W{0,6}(?:servings?|serves|yields?|makes|portions|分量|人数)(?:\s?[:：]\s?|(?<=servings) (?=\d))(.+)",
    re.I,
)
_FACT_LABEL = re.compile(
    r"\W{0,6}(?:(?:prep\w*|cook\w*|bak\w*|total|rest\w*|active)(?: time)?\s?:\s?\W?\s?\d|(?:\w+ )?time\s?:"
    r"|(?:author|source|by|tags|category|course|cuisine|calories|difficulty)\s?:"
    r"|(?:prep|cook|total|rest|active)\w* time \d|calories \d|(?:course|cuisine) (?-i:[A-Z])"
    r"|(?:調理|所要|準備|目安)時間|(?:カロリー|費用目安|費用)[:：\s])",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"\([^()]*\)|\bfor \d+$")
_ORNAMENT = re.compile(r"^[\W_]+|[\W_]+$")
_LONGEST_HEADING = 80


def role_named(heading: str) -> Role | None:
    """The part that "Method:", "■材料（2人分）" or "🍳 Steps" opens."""
    if len(heading) > _LONGEST_HEADING:
        return None
    text = _SERVINGS.sub("", unicodedata.normalize("NFKC", heading))
    name = _ORNAMENT.sub("", _ASIDE.sub("", text)) or _ORNAMENT.sub("", text)
    return next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(name)), None)


def names_stage(heading: str) -> bool:
    """Whether it is a heading such as "To serve", which opens a stage of the method."""
    return _STAGE.fullmatch(heading) is not None


def servings_within(heading: str) -> str | None:
    found = _SERVINGS.search(heading)
    return found[0].strip() if found else None


def servings_stated(line: str) -> str | None:
    """The yield, if the line says that and nothing else."""
    if labelled := _SERVINGS_LABEL.fullmatch(line):
        return labelled[1]
    bare = line.strip("()（）【】[]. ")
    return bare if _SERVINGS.fullmatch(bare) else None


def is_fact(line: str) -> bool:
    """Whether it is a line such as "Prep time: 10 min", which is neither an ingredient nor a step."""
    return _FACT_LABEL.match(line) is not None
