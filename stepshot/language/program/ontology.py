"""The action ontology: each English verb's class, and what the verb takes for granted."""

from stepshot.language.wordset import wordset

CLASSES = {
    "Heat": wordset("""
        bake barbecue blacken blanch boil braise broil brown caramelise caramelize char cook crisp
        deep-fry defrost dehydrate fry griddle grill heat melt microwave pan-fry parboil poach precook
        reduce reheat render roast saute scald scramble sear shallow-fry simmer sizzle smoke soften steam
        stew stir-fry sweat temper thaw thicken toast warm wilt air-fry pressure-cook flambe"""),
    "Cool": wordset("chill cool freeze refrigerate refresh"),
    "Mix": wordset("""
        beat blend blitz combine cream dilute dissolve emulsify fluff fold incorporate knead liquidise
        massage mix process pulse puree shake stir swirl toss whip whisk whiz whizz work"""),
    "Move": wordset("""
        add alternate arrange assemble crack dip distribute divide dollop drop dump dunk empty immerse
        insert invert fit ladle lay layer lift mound move nestle pack pile pipe place plunge pour put
        replace return sandwich scatter scoop scrape set slide slip spoon stack stick submerge throw
        thread tip transfer get grab pop chuck"""),
    "Cut": wordset("""
        bone break bruise butterfly carve chop core crumble crush cube cut debone deseed devein dice
        fillet flake grate grind halve hull julienne mash mince peel pierce pit poke pound prick quarter
        score seed shave shell shred skin slash slice slit smash snap snip split tear trim zest
        bash pare shuck"""),
    "Coat": wordset("""
        apply baste batter bread brush butter coat dab decorate deglaze dot dredge dress drizzle dust
        fill flavor flavour flour frost garnish glaze grease ice line marinate pickle moisten oil pepper
        rub salt season smear spray spread sprinkle stuff sweeten top wet"""),
    "Shape": wordset("""
        crimp deflate flatten flute form gather knock level pat pinch press pull punch push roll secure
        shape skewer smooth stretch tie tuck twist unroll"""),
    "Separate": wordset("""
        discard drain extract filter juice pick remove reserve separate sieve sift skim squeeze strain
        take unmold unmould wring"""),
    "Clean": wordset("blot clean dry rinse scrub soak wash wipe"),
    "Cover": wordset("close cover open seal uncover unwrap wrap"),
    "Turn": wordset("flip rotate tilt turn"),
    "Wait": wordset("ferment hold infuse keep leave proof prove rest rise sit stand steep store wait"),
    "Measure": wordset("check measure taste test weigh"),
    "Serve": wordset("plate serve"),
    "Set": wordset("adjust decrease increase light lower preheat raise switch"),
    "Start": wordset("start"),
    "Do": wordset("bring create finish give make prepare repeat"),
}
CLASS_OF = {verb: action for action, verbs in CLASSES.items() for verb in verbs}

# Their object goes into or onto the food at hand, even when that is not named.
ADDING = wordset("add apply crack dab dollop drizzle pour scatter smear spread sprinkle squeeze")
# Their object receives whatever follows "with".
RECEIVING = CLASSES["Coat"] - ADDING
# The verb is itself an ingredient: "salt the water".
FOOD_VERBS = wordset("butter flour oil pepper salt")
# They put their objects together, where "chop" and "wash" leave them apart.
MERGING_CLASSES = wordset("Mix Heat Move")

# Where a verb takes place when the text does not say.
APPLIANCE_OF = {
    "bake": "oven",
    "roast": "oven",
    "broil": "broiler",
    "grill": "grill",
    "microwave": "microwave",
    "refrigerate": "refrigerator",
    "chill": "refrigerator",
    "freeze": "freezer",
}
VESSEL_OF = {
    **dict.fromkeys(("fry", "saute", "stir-fry", "pan-fry", "sear", "brown", "scramble"), "frying pan"),
    **dict.fromkeys(("boil", "simmer", "blanch", "parboil", "poach", "stew", "deep-fry"), "pot"),
    **dict.fromkeys(("beat", "combine", "cream", "mix", "whip", "whisk", "blend", "sift"), "bowl"),
}

# Tools by their last word.
# A vessel holds food, an appliance holds vessels, and the rest are held in the hand.
STOVETOP = wordset("pan pot saucepan skillet wok stockpot casserole frypan griddle cooker fryer")
VESSELS = STOVETOP | wordset("""
    bag baker basin basket blender board box boiler bottle bowl colander container cup dish foil kettle
    glass jar jug mixer mold mortar mould mug paper pitcher plate platter processor rack ramekin shaker
    sheet sieve steamer strainer surface tin towel tray""")
# Food is made ready in these, and leaves them to be cooked.
OFF_HEAT = wordset("bowl mortar blender processor board plate colander sieve strainer bag surface")
APPLIANCES = wordset("oven broiler grill microwave refrigerator fridge freezer toaster stove hob barbecue")


def classify(verb: str | None) -> str:
    return CLASS_OF.get(verb or "", "Do")
