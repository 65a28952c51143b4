import { type Sense, STRENGTH } from "../../src/kinds/vocabulary.ts";

/**
 * How travellers speak of places, where iD's vocabulary is silent or misleads.
 *
 * A row starts with its kinds, any of which will do (`amenity/` is understood before a bare word), and after a
 * colon the label for the set. Then come phrases: `=` names, `>` needs that imply it, `?` words that are
 * usually something else. `a/b` is a choice. `verb + object` allows any form of the verb and a few words
 * between, in either order; `BUY` is any verb of buying or wanting. `sign & thing` needs only that both are
 * near each other. A row with no kinds hides its phrases.
 */
const TABLE = `
restaurant fast_food cafe food_court : place to eat
  = eatery, food place/spot/joint/option/outlet, eating place/spot/establishment, place/spot/somewhere/anywhere/something/where to eat/dine, dining option
  > eat, eating, eats, food, meal, lunch, hungry, starving, famished, peckish, grub, a bite, bite to eat, feed + kid/family/us, ravenous, munchies, nosh
restaurant
  = restaurant, resto, bistro, brasserie, diner, trattoria, osteria, taverna, izakaya, gasthaus
  > dinner, supper, cuisine, dine, dining, sit_down/evening meal, book/reserve + table, table for two/three/four/2/3/4/5/6, eat/eating out
cafe restaurant shop/bakery : place for breakfast
  > breakfast, brunch, brekkie, fry up, eggs benedict
fast_food
  = fast/junk food, fast food restaurant/place/joint/outlet, snack bar, food truck/stall/stand/van, imbiss
  > snack, quick bite/meal/lunch, street food
  ? takeaway, takeout
cafe
  = cafe, caff, coffee shop/house/bar/place/spot, espresso bar, tea room/house/shop, cafeteria
  > coffee, espresso, cappuccino, latte, flat white, caffeine, cuppa, tea, hot chocolate/drink, work + laptop, sit/work & laptop, americano, mocha, matcha, chai, slice of cake
ice_cream
  = ice_cream/gelato shop/parlour/stand/place, gelateria, eisdiele
  > ice cream, gelato, sorbet, frozen yogurt/yoghurt
shop/bakery shop/pastry : bakery
  = bakery, baker, bread/cake shop, patisserie, boulangerie
  > bread, loaf, baguette, croissant, pastry, baked goods, BUY + cake/roll/bun
bar pub biergarten : place for a drink
  = watering hole, place/somewhere/spot/where to drink, drinking spot/place/establishment
  > a drink, drinks, beer, pint, nightcap, sundowner, glass of wine, aperitif, aperitivo, happy hour, real ale, go/out drinking, drink + wine/alcohol/beer, lager, cider, tipple, watch + match/game/football/rugby
bar
  = bar, cocktail/wine/rooftop/sports/dive/whisky bar, cocktail lounge, speakeasy
  > cocktail
pub
  = pub, boozer, tavern, public house, alehouse, gastropub
pub biergarten : beer hall
  = beer hall, taproom
biergarten
  = beer garden
craft/brewery pub/microbrewery man_made/works/brewery : brewery
  = brewery, microbrewery, brewpub
craft/winery landuse/vineyard : winery
  = winery, vineyard, wine estate
  > taste + wine
nightclub
  = nightclub, disco, discotheque, dance/techno club
  > clubbing, go/out dancing, to dance/party
  ? club
nightclub bar pub : nightspot
  > nightlife, night out, nightspot, live music
tourism/hotel tourism/hostel tourism/guest_house tourism/motel tourism/apartment tourism/chalet tourism/alpine_hut leisure/resort : place to stay
  = accommodation, lodging, place/somewhere/anywhere/where to stay/sleep/crash
  > bed/room for the night, bed/room for tonight, spend/stay + night, stay overnight, can/could/should i/we stay/sleep, book/need/find/rent + room/bed, vacancy, available/vacant & room/bed, single/double/twin/cheap room, overnight stay
  ? sleep, lodge, inn
tourism/hotel
  = hotel
tourism/hotel leisure/resort leisure/beach_resort : resort
  = resort
tourism/hostel
  = hostel, youth/backpacker hostel, backpackers
  > dorm, dorm/bunk bed
tourism/guest_house
  = guest house, b b, bnb, bed and breakfast, homestay, pension
tourism/apartment tourism/chalet : holiday let
  = holiday/vacation flat/apartment/home/rental/let/cottage, self catering
tourism/camp_site tourism/caravan_site : campsite
  = camp site/ground, camping site/ground/spot/place/area
  > camping, to camp, can/could i/we camp, pitch/put + tent
tourism/caravan_site
  = caravan/rv/motorhome/campervan park/site/stop
  > park/stay + campervan/motorhome/rv/caravan/camper
tourism/alpine_hut tourism/wilderness_hut : mountain hut
  = mountain/alpine/hiking hut/refuge/cabin/shelter, hut, refuge, refugi, refugio, rifugio, bothy
shelter
  = shelter
  > get/stay/keep + out_of_the_rain, take cover
toilets
  = toilet, loo, restroom, washroom, bathroom, lavatory, lav, wc, dunny, public convenience/toilet/restroom/bathroom, mens/ladies/powder/comfort room, the gents/ladies, urinal
  > pee, a wee, poo, poop, piss, nature calls, spend a penny, relieve myself, take a leak, bursting, potty, the/a bog, the john, little boys/girls room, freshen up, wash + hand, caught short, bladder
drinking_water water_point : drinking water point
  = drinking/potable water, drinking/water fountain, water tap/point/refill, refill station/point, bubbler
  > fill/refill/top + bottle/water/flask/water_bottle, drink + water, thirsty, tap water, top up on water, empty/refill/fill & water_bottle, a drink of water
shower
  = shower
  > rinse off, have a wash
atm
  = atm, cash machine/point/dispenser, bank/money machine, hole in the wall machine, bancomat, automated teller
  > cash, withdraw, withdrawal, get/take/draw/withdraw/need/pull + cash/money/euro/dollar/pound/baht/peso/franc/yen, out of money, low/short/out & cash, banknotes
  ? hole in the wall
bank
  = bank, bank branch
  > deposit/cash + cheque/check, open + account
bureau_de_change
  = currency/money/foreign exchange, exchange office/bureau/booth, money changer, forex, cambio
  > change/exchange/swap/convert + money/currency/cash/dollar/euro/pound/franc/yen/baht/peso/rupee/lira/krona/kroner/zloty/dirham/dong, change/exchange/swap/convert & dollar/euro/pound/franc/yen/currency, turn/trade & dollar/euro/currency, exchange rate
money_transfer
  > wire/transfer/send + money
pharmacy
  = pharmacy, pharmacist, apothecary, dispensing chemist, medical store/shop
  > medicine, medication, meds, prescription, painkiller, aspirin, ibuprofen, paracetamol, antibiotic, antihistamine, headache, migraine, hay fever, sore throat, upset stomach, diarrhoea, diarrhea, blister, band aid, bandage, morning after pill, cough, cough syrup, mosquito/insect bite, bee/wasp/jellyfish sting, pregnancy test, inhaler, BUY + plaster/pill/tablet, sunburn, sunburnt, insulin, laxative, antiseptic, contraceptive, contraception, eye drops, lozenge, hangover, something for a/my cold/cough/bite/rash/pain/allergy, cold/flu remedy, motion/travel/sea sickness
pharmacy shop/chemist : chemist
  = chemist, drug store
pharmacy shop/chemist shop/supermarket shop/convenience : shop for toiletries
  > toiletries, sunscreen, sun cream, sunblock, toothpaste, toothbrush, shampoo, deodorant, tampon, condom, insect/mosquito repellent, bug spray, toilet paper/roll, BUY + nappy/diaper/soap/razor/formula
hospital
  = hospital, emergency room/department/ward, accident and emergency, a e, casualty, infirmary, er
  > stitches, x ray, break/broke/broken/fracture + arm/leg/ankle/wrist/bone, bleeding, chest pain, concussion, ambulance, medical emergency
doctors clinic : doctor
  = doctor, gp, physician, general practitioner, doctors surgery/office, medical practice
doctors clinic hospital : place for medical help
  = medical/health centre/facility, urgent care, walk in clinic/centre
  > medical help/care/attention/treatment, feel/am/im + sick/ill/unwell, fever, sprain/twist + ankle/wrist/knee, a rash, infection, infected, food poisoning, vomiting, earache, check up, vaccination, a nurse
clinic
  = clinic
dentist healthcare/dentist : dentist
  = dentist, dental clinic/surgery/practice/office
  > toothache, molar, tooth, teeth, dental, lost + filling, root canal, fell/lost/broke/loose & filling/crown
veterinary
  = vet, veterinarian, animal hospital/clinic/doctor, vet/veterinary clinic
  > sick/injured/ill/poorly/hurt/limping/vomiting/unwell & dog/cat/pet/puppy
shop/optician healthcare/optometrist : optician
  = optician, optometrist
  > contact lens/lenses, eye test, BUY/fix/repair/broke + glasses/spectacles/sunglasses, sat/broke/broken/lost/snapped & my_glasses
emergency/defibrillator
  = defibrillator, defib, aed
police
  = police, police station/office/department, cop shop, cops
  > report + theft/crime/robbery/stolen/pickpocket/thief/scam, stolen, robbed, mugged, pickpocketed, nicked, stole, burgled, assaulted, scammed, report/lost & wallet/purse
fire_station
  = fire station/brigade/department/service/house/hall, firefighter, firemen
office/diplomatic/embassy office/diplomatic/consulate office/diplomatic : embassy
  = embassy, consulate, high commission
  > lost/lose/renew/replace + passport
post_office
  = post office
  > post/send/mail/ship + parcel/package/box, BUY + stamp, postage
post_box post_office : place to post a letter
  > post/send/mail/drop + letter/postcard/mail/card, mail/post + something
post_box
  = post/mail/letter/pillar box
shop/laundry shop/dry_cleaning : laundry
  = laundry, laundromat, launderette, laundrette, washing machine, coin laundry
  > wash/clean/dry + clothes/shirt/sock, do + washing/laundry, dirty clothes, dirty/smelly/filthy/stink & clothes/sock/shirt/underwear, washer, clean clothes
shop/dry_cleaning
  = dry cleaner/cleaning
  > dry cleaned
luggage_locker left_luggage locker : luggage store
  = left luggage, luggage/bag/baggage storage/locker/drop/room, locker
  > leave/store/drop/stash/dump + luggage/bag/suitcase/backpack/baggage
fuel
  = petrol/gas/fuel/filling/service station/pump, servo
  > petrol, gas, gasoline, diesel, fuel, unleaded, refuel, fill up, tank up, fill/top + tank/car/scooter, gas up, on fumes, empty/low & tank
charging_station
  = charging station/point, charge point, ev/car/tesla charger/charging, electric_car/electric_vehicle charger/charging, supercharger
  > charge/recharge/plug + car/ev/tesla/vehicle/ebike, charge/charger/juice/plug/battery & ev/tesla/electric_car, charge/charger/recharge & car_battery, fast/rapid charger/charging
  ? charger
device_charging_station
  > charge/recharge + phone/laptop
parking
  = car park, parking, parking lot/garage/space/spot/place/area, parkade, place/somewhere/anywhere/where to park, multi storey, parking structure/deck
  > park/leave + car/van, spot/space for the/my/our car, can/could/do/should i/we/you park, to park
bicycle_parking
  = bike/cycle parking/rack/stand
  > lock/park/leave/chain/secure + bike
motorcycle_parking
  > park/leave + motorbike/motorcycle/scooter/moped
bicycle_rental
  = bike/cycle hire/rental/share/sharing, bike/cycle hire/rental/share/sharing station/dock/point/shop/place, docking station, bike dock/station, city/rental/hire/shared bike
  > rent/hire/borrow + bike/ebike/cycle, return/dock + bike
shop/bicycle bicycle_repair_station : place for bike repairs
  = bike/cycle repair/mechanic/workshop, bike/cycle repair shop
  > fix/repair/mend/service + bike/puncture, puncture, inner tube, bike pump, pump/inflate + bike, flat/snapped/broke/broken/brake/chain/gear/tyre/tire/spoke/wheel & bike/bike_chain
shop/bicycle
  = bike/cycle shop
car_rental
  = car hire/rental, rent a car
  > rent/hire + car/van/suv/jeep/4x4/vehicle, rental/hire car
motorcycle_rental
  = scooter/motorbike/motorcycle/moped rental/hire
  > rent/hire + scooter/motorbike/motorcycle/moped
boat_rental
  = boat/kayak/canoe rental/hire
  > rent/hire/charter + boat/kayak/canoe/pedalo/paddleboard
shop/ski shop/rental shop/sports : ski hire shop
  > rent/hire + ski/snowboard
shop/car_repair shop/tyres : garage
  = mechanic, car/auto repair/mechanic/workshop, repair garage
  > fix/repair/service/broke/broken + car/engine, flat tyre/tire, oil change, wont/overheating/noise/leaking/smoking/breakdown/brake/clutch & car/engine/van
  ? garage
car_wash
  > wash/clean + car, dirty/filthy/muddy & car
compressed_air
  > pump/inflate + tyre/tire
taxi
  = taxi, cab, taxi/cab rank/stand/stop
highway/bus_stop
  = bus stop
  > catch/take/get/board + bus, bus
bus_station
  = bus/coach station/terminal/terminus/depot
  > depart/leave/catch & coach, intercity/long_distance bus/coach
railway/tram_stop
  = tram/streetcar stop/station
  > tram, streetcar
railway/station railway/halt : railway station
  = train/railway/rail/railroad station/stop
  > catch/take/get/board + train, railway, leave/depart/arrive & train
  ? train
public_transport/station_subway railway/subway_entrance : metro station
  = metro/subway/underground/tube/ubahn/mrt station/stop, metro, subway, ubahn, the tube
  ? underground, tube
railway/station railway/halt public_transport/station_subway public_transport/station_light_rail public_transport/station_monorail public_transport/station : station
  = station
highway/bus_stop railway/tram_stop railway/station railway/halt public_transport/station_subway bus_station : public transport stop
  = public transport/transit/transportation, transit stop, public transport stop
  ? stop
ferry_terminal
  = ferry terminal/port/dock/pier/stop/landing
  > ferry, leave/depart & boat, catch + boat
aeroway/aerodrome
  = airport, airfield, aerodrome, airstrip
  > catch + flight/plane
public_transport/station_aerialway aerialway/cable_car aerialway/gondola : cable car
  = cable car, gondola lift, ropeway
aerialway/chair_lift aerialway/gondola aerialway/drag_lift aerialway/t-bar aerialway/platter : ski lift
  = ski lift
landuse/winter_sports piste/downhill : ski area
  = ski area/resort/slope/run, piste
  > skiing, snowboarding, to ski
leisure/marina landuse/harbour : harbour
  = marina, harbour
  > moor/dock/berth + boat/yacht
  ? port
vending_machine/public_transport_tickets shop/ticket : ticket outlet
  = ticket machine/office/booth
  > buy + bus_ticket/train_ticket/tram_ticket/metro_ticket
shop marketplace : shop
  = shop, place/somewhere/where to shop
  > shopping
shop/mall
  = mall, shopping mall/centre/arcade/complex, outlet mall/centre
shop/supermarket
  = supermarket, hypermarket
shop/supermarket shop/convenience shop/greengrocer : food shop
  = grocery, grocer, grocery/food shop
  > food/grocery shopping, provisions, stock up, buy/sell + food/snack/water/supply, BUY + milk/egg/grocery/bottled_water, ingredients, ingredients for/to dinner/cook, self cater
shop/convenience shop/kiosk : convenience store
  = convenience/corner shop, mini mart/market, bodega
shop/greengrocer marketplace shop/supermarket : place to buy fruit and vegetables
  > BUY + fruit/vegetable/veg/produce, fresh fruit/vegetable/produce, fruit and veg/vegetable
marketplace
  = market, marketplace, farmers/flea/street/night/food/covered/fish market, market hall, bazaar, souk
shop/butcher
  = butcher
  > buy/sell + meat/sausage
shop/seafood
  = fishmonger, fish shop
  > buy/sell + fish
shop/alcohol shop/wine shop/beverages : off-licence
  = off licence/license, liquor/bottle/alcohol shop
  > buy/sell/pick + wine/beer/alcohol/booze/liquor/spirit, bottle of wine
shop/tobacco shop/kiosk shop/convenience : place to buy tobacco
  > cigarette, BUY + tobacco/cigar/smokes
shop/tobacco
  = tobacconist
shop/newsagent shop/kiosk : newsagent
  = newsagent, news stand
  > BUY + newspaper/magazine
shop/gift shop/souvenir : gift shop
  = gift/souvenir shop
  > souvenir, fridge magnet, BUY + gift/present/postcard, keepsake, home & gift/present
shop/books
  > BUY + book/novel/guidebook, something to read, paperback
shop/music
  = record/vinyl/music shop
  > BUY + record/vinyl/lp/cd
shop/clothes
  = clothes/clothing/fashion shop
  > BUY + clothes/jacket/shirt/dress/jeans/trousers/coat/sock/swimsuit/underwear, BUY + jumper/sweater/t_shirt/raincoat/shorts/hat/glove/scarf/bikini/trunks
  ? boutique
shop/shoes
  > BUY + shoe/trainers/sneakers/boots/sandal/flip_flop
shop/stationery
  > BUY + pen/pencil/notebook/envelope
shop/pet
  > dog/cat/pet food, BUY + dog_food/cat_food/pet_food
shop/second_hand shop/charity shop/clothes/second_hand : second-hand shop
  = thrift/vintage/second_hand/op shop
shop/outdoor shop/sports : outdoor shop
  = outdoor/camping/hiking shop/gear/equipment
  > BUY + tent/sleeping_bag/hiking_boot/rucksack/gas_canister
shop/mobile_phone shop/telecommunication : phone shop
  = phone/mobile/cell_phone shop
  > sim, sim card, esim, fix/repair/broke/crack + phone/screen, top + phone/credit
shop/electronics shop/mobile_phone shop/computer : electronics shop
  > phone/laptop/usb charger/cable, travel/plug/power adapter/adaptor, power bank, memory/sd card, BUY + charger/adapter/adaptor/headphone/cable/battery, forgot/lost/broke & charger
shop/hardware shop/doityourself : hardware shop
  = hardware/diy shop, ironmonger
  > BUY + screwdriver/hammer/tool/padlock/duct_tape/glue/screw/light_bulb
shop/florist
  = florist, flower shop
  > bouquet, BUY + flower, flowers for, bunch of flowers
shop/hairdresser
  = hairdresser, barber, barber shop, hair salon/stylist
  > haircut, cut/trim/dye + hair/beard, a shave, a trim, blow dry
shop/beauty
  = beauty salon/parlour, beautician, nail salon/bar
  > manicure, pedicure, do/done + nail
shop/massage
  = massage parlour/shop/place
  > massage
craft/key_cutter shop/locksmith shop/shoe_repair : key cutter
  > cut/copy/duplicate + key, locked out, spare key
shop/shoe_repair craft/shoemaker : cobbler
  = cobbler, shoe repair
  > fix/repair/mend/resole + shoe/boot/heel
shop/tailor craft/dressmaker : tailor
  > alter/mend/hem + trousers/dress/clothes/suit/jacket, alterations
shop/copyshop
  = copy/print shop
  > photocopy, print/scan + document/ticket/boarding_pass/something/page
office/coworking
  = coworking, coworking space, hot desk
internet_cafe
  = internet/cyber cafe
telephone
  = pay/public phone/telephone, phone/telephone box/booth
  > make + phone_call
  ? telephone
recycling recycling_container recycling_centre recycling/container : recycling point
  = recycling, recycling point/bin/container/facility/station/bank, bottle bank
  > recycle, dispose/recycle/rid + glass/bottle/battery/paper/plastic/clothes, empty glass/wine/beer bottle, empties
waste_basket waste_disposal : rubbish bin
  = bin, rubbish/litter/trash/garbage/waste bin/can/basket
  > throw/dump/dispose/rid + rubbish/trash/litter/garbage, chuck/toss/put/bin + rubbish/trash/litter/garbage/wrapper
bench
  = bench, park bench, place/somewhere to sit
  > rest + feet/leg, to sit down, a sit down
tourism/picnic_site leisure/picnic_table : picnic site
  = picnic site/area/spot/place/table/ground
tourism/picnic_site leisure/picnic_table leisure/park : place for a picnic
  > picnic
bbq leisure/firepit : barbecue spot
  = barbecue/bbq/grill/grilling spot/area/pit/site, public barbecue/bbq/grill
  > barbecue, barbeque, bbq, to grill, can i/we grill
tourism/information/office tourism/information/visitor_centre : tourist office
  = tourist/tourism/visitor office/information/info/centre, tourist/visitor information/info office/centre/point, information/info centre/office/desk
  > get/pick + city_map/town_map/brochure, free/tourist/paper map
tourism/attraction tourism/museum tourism/viewpoint tourism/gallery tourism/zoo tourism/aquarium historic/castle historic/monument historic/fort historic/ruins historic/archaeological_site building/cathedral : sight
  = sight, attraction, tourist attraction/sight/site/spot, landmark, point/place of interest, thing/place/what/something/anything to see/visit
  > sightseeing, must see, worth seeing/visiting, worth a visit, thing/what/something/anything to do, what should/can/must i/we see/visit, there to see/do, highlights
historic
  = historic/historical/heritage site/place/sight/spot/landmark
historic/monument historic/memorial : monument
  = monument
historic/castle historic/fort : castle
  = castle, fortress, fort, citadel, stronghold, chateau, fortification
historic/castle/palace historic/castle/stately historic/manor building/palace : palace
  = palace, stately home
historic/ruins historic/archaeological_site : ruin
  = ruin, ancient/roman site/ruin/remains
historic/archaeological_site
  = archaeological/archeological site/dig, excavation
barrier/city_wall historic/citywalls : city wall
  = city/town wall, rampart
tourism/museum
  = museum
  ? exhibition, exhibit
tourism/gallery tourism/museum arts_centre : art gallery
  > see/look/view + art/painting, art exhibition, look at art/painting, look at some art/painting
tourism/gallery shop/art : art gallery
  = gallery, art gallery
tourism/artwork
  = artwork, work/piece of art, public art, art piece
tourism/artwork/statue tourism/artwork/sculpture tourism/artwork/bust historic/memorial/statue : statue
  = statue, sculpture
tourism/artwork/mural tourism/artwork/graffiti : mural
  = mural, street art, graffiti
tourism/viewpoint man_made/tower/observation : viewpoint
  = view point, lookout, lookout/vantage point, scenic overlook/spot, observation deck/point/platform, viewing platform/point/spot, mirador, miradouro
  > panorama, best/good/great/nice/panoramic/scenic view, watch/see/catch + sunset/sunrise, sunset spot, sun go/going down, sun come/coming up, view over, birds eye view
  ? view, overlook
place_of_worship
  = place/house of worship, religious building/site
  > pray, worship
place_of_worship/christian building/church building/cathedral building/chapel : church
  = church, basilica
  > attend/go + mass, sunday mass/service
building/cathedral
  = cathedral, minster, duomo
building/chapel
  = chapel
place_of_worship/muslim building/mosque : mosque
  = mosque, masjid
  > friday prayer
place_of_worship/jewish building/synagogue : synagogue
  = synagogue, shul
place_of_worship/buddhist place_of_worship/hindu place_of_worship/taoist place_of_worship/sikh place_of_worship/shinto building/temple : temple
  = temple, pagoda
place_of_worship/shinto place_of_worship/taoist historic/wayside_shrine building/shrine : shrine
  = shrine
monastery historic/monastery : monastery
  = monastery, abbey, convent, priory, nunnery
landuse/cemetery grave_yard : cemetery
  = cemetery, graveyard, burial ground, churchyard
townhall
  = town/city hall
cinema
  = cinema, movie theatre/house, the movies, multiplex
  > watch/see/catch + film/movie
theatre
  = theatre, playhouse, opera house
  > watch/see/catch + play/show/musical/opera/ballet
theatre arts_centre events_venue music_venue concert_hall : concert venue
  = concert hall/venue, music venue
  > concert, gig
library
  = library
  > borrow + book, place/somewhere/spot to study, reading room
shop/bookmaker
  = bookie, bookies, betting shop
casino
  > gamble, gambling, play + poker/roulette/blackjack
university college : university
  = university, uni
kindergarten childcare : kindergarten
  = kindergarten, nursery, nursery school, preschool, daycare, creche, childcare
school
  = school, primary/secondary/high/elementary school
leisure/park
  = park, city/public park
leisure/park leisure/garden : green space
  = green space/area
  > greenery, stroll, jog, go + for_a_run, walk + dog
leisure/dog_park
  > off the lead/leash, off leash
leisure/garden
  = garden
leisure/garden/botanical
  = botanic/botanical garden, arboretum
leisure/nature_reserve type/boundary/protected_area boundary/national_park : nature reserve
  = nature/wildlife reserve/park/sanctuary, national park, protected area
leisure/playground
  = playground, play area/park
  > swings, kid/child/toddler can/to/could play, kid/child/toddler run around, steam/energy & kid/toddler
tourism/theme_park
  = theme/amusement park, funfair
  > roller coaster
tourism/zoo
  = zoo, animal park
  > see + animal
leisure/swimming_pool leisure/sports_centre/swimming leisure/water_park : swimming pool
  = swimming pool/bath, pool, lido, indoor/outdoor/public pool
  > swim/do + lap/length
leisure/swimming_pool leisure/sports_centre/swimming leisure/water_park leisure/swimming_area leisure/bathing_place natural/beach : place to swim
  > swim, swimming, a dip, bathe
public_bath leisure/spa leisure/sauna natural/hot_spring : spa
  = spa, thermal bath/spa/pool, bathhouse, hammam, onsen, wellness centre
leisure/fitness_centre leisure/fitness_station : gym
  = gym, fitness centre/club/studio, health club
  > workout, exercise, lift + weight
leisure/sports_centre leisure/sports_hall : sports centre
  = sports/leisure/recreation centre/facility/complex
leisure/pitch
  = sports pitch/field/ground, playing field
  ? pitch, court
leisure/stadium
  = stadium, arena
leisure/golf_course
  = golf course/club
  > golf, golfing
leisure/miniature_golf
  = mini/crazy golf
leisure/bowling_alley
  > bowling
leisure/ice_rink
  = ice/skating rink
  > ice skating/skate
leisure/sports_centre/climbing climbing : climbing spot
  = climbing wall/gym/spot/area
  > bouldering, rock/go climbing
leisure/fitness_centre/yoga
  > yoga
dive_centre shop/scuba_diving : dive centre
  = dive/diving centre/shop/school
  > scuba, scuba/go diving
leisure/horse_riding
  > horse/horseback riding, ride + horse
type/route/hiking type/route/foot : hiking trail
  = hike, trail, trek, hiking/walking/nature/mountain trail/route/path, long distance trail/path/walk, circular/day walk/hike
  > hiking, trekking, walk in the hill/mountain/wood/countryside, hill walking, ramble
type/route/bicycle type/route/mtb : cycle route
  = bike/cycle/cycling/mountain_bike/mtb route/trail
  > mountain biking, bike ride, go cycling
natural/peak natural/volcano : mountain
  = mountain, peak, summit, mountain peak/top
  ? hill, mount
mountain_pass natural/saddle : mountain pass
  = mountain pass
natural/water/lake natural/water/reservoir natural/water/pond natural/water : lake
  = lake, tarn, loch, lagoon
waterway/river natural/water/river : river
  = river
waterway/waterfall
  = waterfall
  ? falls, cascade
natural/beach leisure/beach_resort : beach
  = beach
  > sunbathe, sunbathing, seaside
natural/wood landuse/forest : forest
  = forest, woodland, the woods
natural/cave_entrance
  = cave, cavern, grotto
natural/spring
  = natural/water/mountain/mineral spring
  ? spring
place/island place/islet : island
  = island, islet
place/square highway/pedestrian_area : square
  = town/main/market/public/central square, plaza, piazza
  > square
man_made/bridge
  = bridge, footbridge, viaduct
man_made/tower historic/tower : tower
  = tower
fountain
  = fountain
emergency/fire_hydrant
  = hydrant, fire hydrant
highway/speed_camera
  = speed camera/trap
man_made/surveillance
  = surveillance/security/cctv camera, cctv
highway/traffic_signals
  = traffic light/signal
-
  = flight, bank holiday/card/account/transfer, river/left/right/south/north/east/west bank, bank of the, old school, school holiday/trip, bar none, bar of, chocolate/granola/salad bar, mini bar, peak season/time/hour, off peak, in/this/next/last spring, square metre/meter/kilometre/kilometer/km/mile/feet, pool table, play/shoot pool, en suite/private/shared bathroom, ensuite, my/our/the/a rental_car/hire_car is/has/was, by bus/tram/train/taxi/cab/ferry/metro/subway, kind/type/sort of food, opening hours, phone/telephone number, post code, city/town centre, walking distance, for the night, lunch time/break, before/after lunch/dinner/breakfast, lunch hour, fell out/off/over, pick up, drop off, check in/out
`;

const MARKS: Record<string, number> = { "=": STRENGTH.name, ">": STRENGTH.need, "?": STRENGTH.loose };
const ROOTED =
  /^(?!place_of_worship|pub\/|recycling|vending_machine)[a-z_]+\/|^(?:shop|historic|climbing|mountain_pass)$/;
const BUYING = "buy/bought/purchase/sell/sold/shop/get/pick/grab/find/need/want/forgot/ran/run";

/** "bike/cycle hire" is "bike hire" and "cycle hire". An underscore keeps words together in a choice. */
function expandChoices(pattern: string): string[] {
  return pattern
    .split(" ")
    .reduce((heads, slot) => heads.flatMap((head) => slot.split("/").map((word) => `${head} ${word}`)), [""])
    .map((phrase) => phrase.trim().replaceAll("_", " "));
}

/** One pattern of the table. With `verbs`, its phrases are their objects. */
export interface Entry extends Sense {
  phrases: string[];
  verbs?: string[];
  anywhere: boolean;
}

function* readTable(): Generator<Entry> {
  let row: Omit<Sense, "strength"> = { kinds: [] };
  for (const line of TABLE.trim().split("\n")) {
    if (!line.startsWith(" ")) {
      const [ids = "", label] = line.split(" : ");
      row = {
        kinds: ids === "-" ? [] : ids.split(" ").map((id) => (ROOTED.test(id) ? id : `amenity/${id}`)),
        label,
      };
      continue;
    }
    for (const pattern of line.slice(4).split(", ")) {
      const [first = "", object] = pattern.split(/ [+&] /);
      yield {
        ...row,
        strength: MARKS[line.charAt(2)] as number,
        phrases: expandChoices(object ?? first),
        verbs: object ? first.replace("BUY", BUYING).split("/") : undefined,
        anywhere: pattern.includes("&"),
      };
    }
  }
}

export const EVERYDAY = [...readTable()];
