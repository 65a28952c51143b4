import { pattern } from "./grammar.ts";

// The ways of asking about a journey, as patterns for `Grammar`.

const WE = "(?:i|we|you|one)";
const GO = "(?:get|go|reach|walk|drive|cycle|bike|ride|hike|travel|climb)";
/** `Grammar` spells a capitalised word in upper case, and "u" as "you". */
const VEHICLE =
  "(?:bus(?:es)?|trams?|metro|subway|tube|underground|trains?|skytrain|METRO|TUBE|UNDERGROUND|SKYTRAIN|(?:you|[sSU]) (?:bahn|BAHN))";
const FOR_US = "(?: (?:for )?(?:me|us|you))?";
const TAKES = `(?:(?: (?:does|do|would|will|should|might|is))?(?: (?:it|itd|itll|that|${WE}))?(?: (?:takes?|need|be))?${FOR_US})`;
const BY_CAR = "(?:drive|(?:(?:take|get) an? )?(?:taxi|cab|uber))";
const OUTING = "(?:walk|hike|climb|way|path|trail|route|ascent|trek|ride)";

export const WALK_OR_DRIVE = pattern(
  `(?:(?:should|do) ${WE} |(?:is it )?(?:better|quicker|faster) to )?(?:walk or ${BY_CAR}|${BY_CAR} or walk)`,
);

/** What is asked. Of several, the first in this order is answered first. */
export const ASKS = {
  difficulty: pattern(
    "how (?:hard|difficult|tough|steep|strenuous|demanding|easy|hilly)(?: is(?: it)?)?",
    "how (?:much|many met(?:er|re)s(?: of)?) (?:climb(?:ing)?|ascent|uphill|elevation(?: gain)?)(?: is (?:it|there))?",
    "(?:whats|what is|hows|how is) the (?:walk|hike|climb)(?: like)?(?= (?:from|to|up)(?: |$))",
    "(?:elevation|height) gain|difficulty(?: of)?",
    `is (?:it|the ${OUTING}) (?:very |too )?(?:hard|difficult|steep|uphill|tough|easy|flat|hilly)`,
    `(?:or )?is it an? (?:very )?(?:hard|difficult|steep|tough|easy|flat) ${OUTING}`,
    `(?<=^is the ${OUTING} .*)(?:hard|difficult|steep|uphill|tough|easy|flat)$`,
  ),
  time: pattern(
    `how (?:long(?! (?:has|have|ago|did|was))|much time|many (?:min(?:ute)?s?|hours|hrs))${TAKES}(?: away)?`,
    WALK_OR_DRIVE.source,
    "time (?:needed|required|it takes|taken)",
    "(?:(?<=(?:walk|walking|drive|driving|cycling|biking|bike|hiking) )|(?:travel|journey) )time",
    "(?:time|minutes|mins)(?= (?:to|from|by|on foot)(?: |$))(?<!(?:what|best|good|first|have|last) time|(?:few|of|\\d|five|ten) min\\w+)|eta",
  ),
  distance: pattern(
    `how (?:far(?! (?:back|ahead|in advance|down does|can))|close|many (?:blocks|kms?|kilomet(?:er|re)s|miles|met(?:er|re)s))(?: away| apart)?${TAKES}`,
    "(?<!(?:within|in) (?:easy )?walking |long )distance",
    "(?<=(?:^|, )is .+ )far(?: away)?|is it far",
  ),
  whether: pattern(
    `(?:can|could|should) ${WE} (?:just |easily )?(?=(?:walk|cycle|bike|drive|hike)(?: |$))(?:\\w+)(?: it)?`,
    `(?:can|could|will) ${WE} (?:still )?make it(?= (?:to|from|there)(?: |$))`,
    "(?<=(?:^|, )is (?!there ).+ )(?:walkable|(?:with)?in (?:easy )?walking distance|too far)",
  ),
  way: pattern(
    `how (?:do|can|could|would|should|shall) ${WE} (?:best )?${GO}|how to ${GO}`,
    "directions?|navigate|(?:take|get|guide|lead|walk|drive|route) (?:me|us)",
    "(?:best|quickest|fastest|shortest|easiest|which|(?:me|us) the|whats the|step free|accessible) way(?! to (?:see|visit|do|buy|book|pay|spend|explore|enjoy|avoid|find|eat|experience))",
    "route(?= (?:to|from|between)(?: |$))",
  ),
};

/** A verb of travel, as opposed to the same word in "marine drive" or "the bike museum". */
const moving = (verb: string, gerund: string) =>
  [
    `(?<=(?:^|(?:^| )(?:,|to|a|the|${WE}|just|long|far|minutes?|mins?|it|of) ))${verb}(?= (?:to|from|up|down|there|it|between|over|back|time|distance|route|directions|me|us|be|take|is|,)(?: |$)|$)`,
    `${verb}(?= (?:time|distance|directions)(?: |$))`,
    `${gerund}(?= (?:to|from|up|down|there|between|over|back|time|distance|route|directions|how|,)(?: |$)|$)`,
    `(?<=^|, )${gerund}`,
  ].join("|");

export const MEANS = {
  transit: pattern(
    `(?:by|on|via|using|with|take|catch|get) (?:the |an? )?(?:${VEHICLE}|public transport(?:ation)?|(?:public )?transit)(?! (?:station|stop|terminal|museum))`,
    `(?:which|what) (?:number )?(?:${VEHICLE}(?: or ${VEHICLE})?(?: (?:lines?|number|route))?|lines?)(?! (?:station|stop))(?: (?:do|should|can) ${WE} (?:take|need|catch|get)| (?:goes|go|runs?)| (?:will |can |would )?(?:takes?|gets?|brings?) (?:me|us|you))?`,
    `(?:(?:is|are) there (?:an? |any )?(?:direct )?|(?:next|last|first) )?${VEHICLE}(?: (?:times?|timetable|schedule|ride|that goes|going))?(?= (?:to|from|between)(?: |$))`,
    "public transport(?:ation)?|public transit|without (?:an? |the )?car",
  ),
  hike: pattern(
    moving("(?:hike|trek|climb)", "(?:hiking|trekking)"),
    "ascent",
    `(?<=(?:to|${WE}) )(?:hike|climb)`,
  ),
  bike: pattern(
    "(?:by|on|with) (?:an? |my |the |our )?(?:e ?)?(?:bikes?|bicycles?|cycle)",
    "(?:bike|bicycle|cycle) ride",
    moving("(?:bike|cycle|ride|pedal)", "(?:cycling|biking)"),
  ),
  car: pattern(
    "(?:by|in|with) (?:an? |my |the |our )?(?:car|taxi|cab|uber|road|motorbike)",
    "(?:car|taxi|cab) (?:ride|journey|trip)",
    moving("(?:drive|taxi)", "driving"),
  ),
  walk: pattern("(?:on|by) (?:foot|walking|walk)|walkable", moving("(?:walk|stroll)", "walking")),
};

const BOAT = "(?:ferry|ferries|(?:speed ?)?boats?|catamaran|hydrofoil|sea ?plane|water taxi)";

/** In "from the ferry to the market" it is an end, and no means. */
export const BY_BOAT = pattern(
  `(?:by|on the|on a) ${BOAT}`,
  `(?<!(?:from|to)(?: the)? )(?:(?:is|are) there (?:an? |any )?|(?:next|last|first) )?${BOAT}(?: ride| trip| crossing| transfer)?(?= (?:to|from|between|take)(?: |$))`,
);

/** Means of travel that neither the graph nor this reading has times for. */
export const OTHER_MEANS = pattern(
  "(?:by|on the|on a) (?:plane|air|cable car|gondola|helicopter|funicular)|fly|flight",
  "cable car(?: ride| trip)?(?= (?:to|from|take)(?: |$))",
  "as the crow flies|straight line",
);

/** Questions that mention a journey and ask something else. */
export const OTHER_QUESTIONS = pattern(
  "where (?:can|do|should|to) (?:(?:i|we) )?(?:park|buy|rent|hire|eat|stay|leave)|safe|dangerous|tickets?|fares?",
);

/** Leads up to a further stage: "to A and then to B". */
export const AND_THEN = pattern("(?:and )?then(?: on)?(?= to )");

export const AND_BACK = pattern("and back(?: again)?|round trip|return trip|both ways");

export const STEP_FREE = pattern(
  "(?:step|stair|barrier) ?free|(?:no|without|avoid|avoiding|avoids|(?:cant|cannot) (?:do|manage|use|climb)) (?:any |the )?(?:steps|stairs)",
  "(?:(?:in|with|by|for|using|use|pushing) )?(?:an? |my |the |our )?(?:wheel ?chair|pram|stroller|buggy|pushchair|mobility scooter)(?: (?:accessible|friendly|user))?",
  "accessible(?= (?:route|way))|(?:(?:im|i am) )?on crutches",
);

export const ON_THE_WAY = pattern(
  "(?:on|along) (?:the|my|our) (?:way|route|walk|drive|ride)|along (?:the|my|our) (?:road|journey)|en ?route|on route|otw",
  "(?:while|whilst|as)(?: im| i am| were| we are| i| we)?(?= (?:walk|driv|cycl|head|go)\\w* (?:to|from)(?: |$))",
);

/** Words of going somewhere that say nothing of how. */
export const GOING = pattern(
  "(?:(?:need|want|have|like|trying|got|going) to |wanna |gotta )?(?:get|go|travel|head)(?: back| over| up| down)?(?= (?:to|from|there|between)(?: |$))",
  "(?:getting|going|heading|headed|travell?ing|trip|journey|way|path|trail)(?: back| over| up| down)?(?= (?:to|from|there)(?: |$))",
  "(?:does|would|will) (?:it|that) take|takes?$|to reach",
);

/** Leads up to the start: "we're at". */
export const STANDING = pattern(
  "(?:im|i am|were|we are|am|staying|standing|parked|currently|starting|start)(?: (?:now|currently|staying|standing|right|just))* (?:at|in|outside|by|near|on)",
  "(?<=^)at|leaving|(?:come|came|coming|got|getting) out of|just (?:left|visited|(?:finished|arrived|landed) (?:at|in))",
);

export const ASKER = pattern(
  "(?:right )?here|me|us|(?:my|our) (?:current )?(?:location|position)|where (?:i am|im|we are)(?: now| standing)?",
);

export const COURTESY = pattern(
  "please|pls|plz|thanks|thx|roughly|approx(?:imately)?|exactly|again|away|instead|(?:right )?now|today|tonight|tomorrow|this (?:morning|afternoon|evening)",
);
