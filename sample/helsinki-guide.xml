<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <!--
    Written by a language model as Godwit's sample, and not checked on the ground. The text is under the
    project's licence. Positions, addresses and Wikidata ids of places on the sample map follow that map:
    © OpenStreetMap contributors, ODbL.
  -->
  <siteinfo>
    <sitename>Godwit sample guide (model-written)</sitename>
    <base>https://sample-guide.example/wiki/Helsinki</base>
    <license>Apache-2.0</license>
  </siteinfo>
  <page>
    <title>Helsinki</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1</id>
      <text xml:space="preserve">'''Helsinki''' is the capital and largest city of [[Finland]], on the shore of the Gulf of Finland. Its compact centre lies on a peninsula and is easy to see on foot.

==Understand==
King Gustav Vasa of Sweden founded Helsinki in 1550, and it became the capital in 1812. The architect Carl Ludvig Engel then gave the blocks around Senate Square their neoclassical look. Street signs are in Finnish and Swedish; the city's Swedish name is ''Helsingfors''.

==Get in==
===By plane===
Flights land at Helsinki Airport in Vantaa, about {{km|17}} north of the centre. To get from the airport to the city, take commuter train I or P. Both reach Helsinki Central Station in about 30 minutes, and you need an ABC ticket, bought before you board.

* {{go
| name=Helsinki Airport | alt={{IATA|HEL}}, Helsinki-Vantaa
| lat=60.3172 | long=24.9633
| content=Finland's main international airport and the home of Finnair. Its railway station is under the terminal.
}}

===By train===
* {{go
| name=Helsinki Central Station | alt=Helsingin päärautatieasema
| address=Kaivokatu 1 | lat=60.1712 | long=24.9412
| wikidata=Q1044613
| content=Long-distance and commuter trains end here, including the night trains from Lapland. Eliel Saarinen designed the granite building, known for its clock tower and the four stone giants who hold lamps beside the main door.
}}

===By boat===
Ferries cross from Tallinn in about two hours, several times a day. Those from Stockholm sail overnight.

==Get around==
Most sights in the centre are within a 20-minute walk of each other. HSL runs the trams, buses, metro, commuter trains and the ferry to Suomenlinna, and one ticket covers them all. The centre is in zone A. Buy a ticket in the HSL app or from a machine before you board, because drivers do not sell them.

Yellow city bikes can be hired from spring to autumn. Taxi fares vary between companies, so check the price before you set off.

==See==
===Museums===
* {{see
| name=Ateneum | alt=Ateneum Art Museum
| address=Kaivokatu 2 | lat=60.1701 | long=24.9441 | directions=across the square from the railway station
| wikidata=Q754507
| content=The home of classic Finnish art, and part of the Finnish National Gallery. It shows paintings by Akseli Gallen-Kallela, Helene Schjerfbeck and Albert Edelfelt in a building completed in 1887.
}}
* {{see
| name=Kiasma | alt=Museum of Contemporary Art Kiasma
| address=Mannerheiminaukio 2 | lat=60.172 | long=24.9367
| wikidata=Q11871262
| content=The national museum of contemporary art, in a curved building by the American architect Steven Holl. It opened in 1998.
}}
* {{see
| name=Amos Rex
| address=Mannerheimintie 22–24 | lat=60.1706 | long=24.9365
| content=An underground art museum that opened in 2018. Its skylights rise through the square above as domes that children like to climb.
}}
* {{see
| name=Bank of Finland Museum | alt=Rahamuseo
| address=Snellmaninkatu 2 | lat=60.1703 | long=24.9533
| content=A small museum about money, banknotes and the work of a central bank.
}}
* {{see
| name=Päivälehti Museum
| address=Ludviginkatu 2–4 | lat=60.1657 | long=24.9454
| content=Tells the history of newspapers, printing and freedom of speech in Finland.
}}

===Churches===
* {{see
| name=Helsinki Cathedral | alt=Helsingin tuomiokirkko
| address=Unioninkatu 29 | lat=60.1704 | long=24.9522
| wikidata=Q738015
| content=The white Lutheran cathedral with green domes is the symbol of the city. It was completed in 1852 and stands at the top of a broad flight of steps.
}}
* {{see
| name=Kamppi Chapel | alt=Chapel of Silence
| address=Simonkatu 7 | lat=60.1694 | long=24.9359
| wikidata=Q322921
| content=A curved, windowless wooden chapel, built as a quiet place to sit in one of the busiest parts of town.
}}
* {{see
| name=Old Church | alt=Vanha kirkko
| address=Lönnrotinkatu 6 | lat=60.1664 | long=24.9393
| content=A wooden church of 1826 by Engel, and the oldest church in the centre.
}}
* {{see
| name=Holy Trinity Church | alt=Pyhän Kolminaisuuden kirkko
| address=Unioninkatu 31 | lat=60.1712 | long=24.9514
| content=The city's oldest Orthodox church, small and neoclassical.
}}
* {{see
| name=Uspenski Cathedral | alt=Uspenskin katedraali
| address=Kanavakatu 1 | lat=60.1686 | long=24.96
| content=A red-brick Orthodox cathedral with golden onion domes, on a rock above the harbour in Katajanokka.
}}
* {{see
| name=Temppeliaukio Church | alt=Rock Church
| address=Lutherinkatu 3 | lat=60.173 | long=24.9252
| content=A church quarried out of solid rock and roofed with copper, completed in 1969. Its fine acoustics make it a popular place for concerts.
}}

===Squares, parks and monuments===
* {{see
| name=Senate Square | alt=Senaatintori
| lat=60.1695 | long=24.9523
| wikidata=Q1329554
| content=The neoclassical heart of the city, framed by the cathedral, the university and the Government Palace. A statue of Emperor Alexander II stands in the middle.
}}
* {{see
| name=Esplanade Park | alt=Esplanadinpuisto, Espa
| lat=60.1675 | long=24.9478
| content=A tree-lined promenade that runs down to the harbour. It is a favourite place for a summer picnic, with free concerts at its bandstand.
}}
* {{see
| name=Kaisaniemi Botanic Garden
| address=Kaisaniemenranta 2 | lat=60.1755 | long=24.947
| content=The university's garden. Its glasshouses hold palms and giant water lilies, and are a warm refuge in winter.
}}
* {{see
| name=Havis Amanda
| lat=60.1676 | long=24.9514
| wikidata=Q523268
| content=A fountain with a bronze mermaid by Ville Vallgren, unveiled in 1908. Students crown her with a white cap on the eve of May Day.
}}
* The {{marker|type=see|name=Three Smiths Statue|lat=60.1687|long=24.9410|wikidata=Q7797830}} shows three men hammering at an anvil, and is a well-known meeting point.

===Libraries===
* {{see
| name=Oodi | alt=Helsinki Central Library
| address=Töölönlahdenkatu 4 | lat=60.1737 | long=24.938
| wikidata=Q18659999
| content=The central library, opened in 2018 and free to enter. It has a bright reading room, a children's area, workshops with 3D printers, and a balcony that faces Parliament.
}}
* {{see
| name=National Library of Finland | alt=Kansalliskirjasto
| address=Unioninkatu 36 | lat=60.1703 | long=24.9502
| wikidata=Q420747
| content=One of Engel's finest buildings, with a domed hall of columns and old books.
}}

==Do==
The sea fortress of Suomenlinna, a {{UNESCO}}, makes a good half-day trip. The ferry leaves from Market Square all year and takes about 15 minutes.

* {{do
| name=Yrjönkatu Swimming Hall | alt=Yrjönkadun uimahalli
| address=Yrjönkatu 21b | lat=60.1682 | long=24.939
| content=Finland's oldest public indoor pool, opened in 1928, with saunas. By tradition men and women swim at separate times, and swimsuits are optional.
}}
* {{do
| name=Finnish National Theatre | alt=Suomen Kansallisteatteri
| address=Läntinen Teatterikuja 1 | lat=60.1725 | long=24.9438
| content=Plays in Finnish, in a granite building of 1902 in the National Romantic style.
}}
* {{do
| name=Swedish Theatre | alt=Svenska Teatern
| address=Pohjoisesplanadi 2 | lat=60.1673 | long=24.9435
| content=Plays and musicals in Swedish, at the western end of Esplanade Park.
}}
* {{do
| name=Harbour sightseeing cruises
| lat= | long=
| content=In summer, boats leave from Market Square for tours of the islands.
}}

==Buy==
* {{buy
| name=Stockmann
| address=Aleksanterinkatu 52 | lat=60.1684 | long=24.9421
| content=Finland's largest department store, with a food hall in the basement. People traditionally meet under the clock at its main door.
}}
* {{buy
| name=Academic Bookstore | alt=Akateeminen Kirjakauppa
| address=Keskuskatu 1 | lat=60.1681 | long=24.9436
| content=A large bookshop with many books in English, in a skylit marble hall designed by Alvar Aalto.
}}
* {{buy
| name=Artek
| address=Keskuskatu 1B | lat=60.1683 | long=24.9433
| content=Finnish design furniture and lamps, from the company that Alvar and Aino Aalto helped to found in 1935.
}}
* {{buy
| name=Old Market Hall | alt=Vanha Kauppahalli
| address=Eteläranta | lat=60.1662 | long=24.9528
| content=A covered market of 1889 on the harbour. Its stalls sell fish, cheese and pastries, and it is a good place for a bowl of salmon soup.
}}

==Eat==
Look for creamy salmon soup (''lohikeitto''), Karelian pasties and cinnamon buns (''korvapuusti''). Many restaurants serve a cheaper set lunch on weekdays.

* {{eat
| name=Kappeli
| address=Eteläesplanadi 1 | lat=60.1674 | long=24.9503
| content=A 19th-century glass pavilion in the park, with a restaurant, a café and a summer terrace.
}}
* {{eat
| name=Savoy | alt=Ravintola Savoy
| address=Eteläesplanadi 14 | lat=60.167 | long=24.9474
| content=Fine dining above the rooftops, in a room that Alvar and Aino Aalto designed in 1937.
}}
* {{eat
| name=Kosmos
| address=Kalevankatu 3 | lat=60.168 | long=24.9397
| content=Classic Helsinki cooking since 1924. It has long been a haunt of writers and artists.
}}
* {{eat
| name=Zetor
| address=Mannerheimintie 3–5 | lat=60.1693 | long=24.9408
| content=Hearty Finnish country food, served among old tractors.
}}

==Drink==
* {{drink
| name=Karl Fazer Café
| address=Kluuvikatu 3 | lat=60.1685 | long=24.9477
| content=The chocolate maker's own café, on the spot where the firm began in 1891. Come for cakes, pralines and hot chocolate.
}}
* {{drink
| name=Café Ekberg
| address=Bulevardi 9 | lat=60.1647 | long=24.9378
| content=The city's oldest bakery and café, founded in 1852, and known for its breakfasts and pastries.
}}
* {{drink
| name=Café Engel
| address=Aleksanterinkatu 26 | lat=60.1689 | long=24.9517
| content=Coffee and cake with a view across the square to the cathedral.
}}

==Sleep==
* {{sleep
| name=Hotel Kämp
| address=Pohjoisesplanadi 29 | lat=60.1681 | long=24.9473
| content=The city's grand luxury hotel, first opened in 1887. The composer Jean Sibelius was a regular.
}}
* {{sleep
| name=Hotel Torni
| address=Yrjönkatu 26 | lat=60.1678 | long=24.9386
| content=A tower hotel of 1931. Its small rooftop bar has a view over the whole centre.
}}

==Stay safe==
Helsinki is a safe city, including at night. Watch for pickpockets in summer crowds and around Helsinki Central Station, and expect some drunkenness late on weekend nights. Look out for trams and cycle lanes when you cross a street. Pavements can be very icy in winter.

In an emergency, call '''112'''.

==Stay healthy==
Helsinki's tap water is safe to drink; it comes from Lake Päijänne through a long rock tunnel. A pharmacy is called ''apteekki'', and even ordinary painkillers are sold only there. Ticks live on the islands and in long grass, so check your skin after a summer outing.

{{usablecity}}
{{isPartOf|Finland}}
{{geo|60.1699|24.9440}}</text>
    </revision>
  </page>
  <page>
    <title>Finland</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>2</id>
      <text xml:space="preserve">'''Finland''' is a Nordic country of forests and lakes between Sweden and Russia. Its capital is [[Helsinki]].

==Understand==
===Electricity===
Mains electricity is 230 V at 50 Hz. Sockets take the European plugs with two round pins, types C and F, so visitors from Britain or North America need an adapter.

==Talk==
The national languages are Finnish and Swedish, and most people speak good English. "Thank you" is ''kiitos''.

==Buy==
===Money===
The currency is the euro (€). Cards are accepted almost everywhere, and some places take no cash.

===Tipping===
Tipping is not expected in Finland, because service is included in the bill. You may round up for good service.

==Stay safe==
The emergency number is '''112''', for police, ambulance and fire. It is free to call from any phone.

==Stay healthy==
Tap water is safe to drink throughout Finland, and of very good quality.

==Respect==
Take off your shoes when you enter a home. Shower before you go into a sauna.

{{outlinecountry}}
{{geo|64|26}}</text>
    </revision>
  </page>
  <page>
    <title>Helsingfors</title>
    <ns>0</ns>
    <id>3</id>
    <redirect title="Helsinki" />
    <revision>
      <id>3</id>
      <text xml:space="preserve">#REDIRECT [[Helsinki]]</text>
    </revision>
  </page>
</mediawiki>
