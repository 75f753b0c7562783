"""Model-labelled cuts of very common words, which gold standards drawn from word types lack.

The words are a sample of the first 1,600 in wordfreq's lists (Robyn Speer; CC BY-SA 4.0). Only
joints that a speaker of today would see are cut.
"""

_LABELLED = {
    "en": """
the to and of in is for that you it on with this was be as are have at he not by but from my or we
an your all so his they me if one can will just like about up out what has when more do no were who
had their there her which time get be-en would she new people how some also them now other it-s our
than good only after first him in-to know see two make over think any then could back these us want
because go well said way most much very where even should may here need real-ly did right work year
year-s be-ing day too go-ing before off why made still take never say great while love long use both
come three always help old do-es under thing place next with-out found big team keep put second left
day-s night company let differ-ent thought gett-ing group top care time-s any-thing person enough
live read bad mean tell power stop believe men took far though yes lat-er order say-s open thank
general us-ing follow-ing together car kind president course hope mean-s able friend-s oh video
other-s court guy-s level single com-ing food office south large room tak-ing wrong else matter air
hit play-ing class idea past cause human move wait commun-ity police among fun politic-al
some-time-s father student-s town result-s total play-er hour gold certain them-selv-es question-s
round feel-ing group-s can-not style oil french continue pick career part-s huge creat-ed ten
february limit-ed weight gas beginn-ing individual sort sell manag-er ask-ing particular-ly glob-al
famili-es reach direct-ion beach old-er any-way india-n sit law-s brok-en peter camera offic-er-s
claim-s murder broke power-ful traffic demand song-s bus mouth fund seat employ-ee-s sell-ing
happen-ing stone
""",
    "fi": """
ja on ei että se ol-i mutta ole kun niin myös hän jos o-vat voi nyt se-n kuin tai e-n joka ol-la
si-tä mi-tä vain jo kanssa tämä sitten kaikki ol-isi ol-lut vielä kyllä sii-tä ne suome-n hyvä sekä
jälke-en miten muka-an paljon saa ole-n pitä-ä ihan mi-tä-än tule-e hyvin tä-ssä häne-n vaan koska
aina ei-vät koko kuiten-kin vaikka mikä vuode-n ennen aika eli jo-ssa e-t näin tämä-n noin vuon-na
ei-kä siis si-llä ehkä itse on-ko teh-dä tuo vähän yksi juuri sii-nä suome-ssa kuten mi-ksi kaksi
lisä-ksi taas tul-i enää joku sii-hen eri tä-stä he joten kiitos pitä-isi tä-tä vasta-an aika-na
esi-merki-ksi osa yli sie-llä vai no kuinka pois suomi vuot-ta aivan ilman nii-tä edes mies aika-a
minä saa-da aina-kin aja-n otta-a heti ole-va-n vo-isi koskaan näyttä-ä hyvä-ä kerra-n tek-i tiedä
joskus nii-den ihmise-t yh-tä yhde-ssä varma-an käyttä-ä voi-t helsinki vasta oma suur-in vuoksi
asti lähes paras kerto-o iso sama kuka takaisin juttu sinne tarvitse joo ensi minu-n asia-a päivä
jo-lloin täyty-y kuiten-kaan mä yhä jo-sta näi-tä voi-vat nopea-sti venäjä-n jo-i-ssa mi-hin neljä
suora-an ikinä sija-an teh-ty kaikk-i-en mu-i-sta vaikutta-a kuva näh-dä sinä ainoa oikea-sti
kaude-n hetke-llä hei minu-lle suome-en ihmis-ten onne-ksi tahansa viiko-n mone-t tee viisi
ensimmäise-n kaikke-a minu-lla poika tieto-a voi-n asia-t las-ten pidä vaikea alu-ssa ohi mies-ten
melkein oma-a apu-a teke-mä-än sama-n vaati-i vaihee-ssa pää-ssä käytännö-ssä kuulosta-a yhte-en
tunne auki turu-n ole-t-ko uude-t kuva-a arvo sä meno-ssa voitto pari-n yritykse-n oma-sta entinen
oikea-ssa kaik-i-sta toise-lla selvä-ä muista-a haitta-a sana matka-lla syö mi-ltä tuo-lloin oulu
ihme suure-mpi kuulu-vat soda-n maa-ta synty-nyt media aloitt-i ol-isi-ko jo-i-hin pysy-y
aiko-i-na mu-i-lle pitä-vät kauka-na myöntä-ä alu-n ma-i-den väärä-ssä mone-n tek-isi henkilö-ä
syys-kuu-ssa laulu saksa-ssa poista-a vesi kokoomukse-n huomen-ta merkittä-vä-sti tykkää-n kirko-n
""",
    "tr": """
ve bir bu için de da çok ile ne daha en gibi ol-arak her kadar ol-an ben var ama sonra ki iyi yok ya
değil sen büyük yeni güzel sadece zaman ilk iki mi hiç ise ol-du bile nasıl şey ben-im böyle son tek
gün tüm yer önce artık göre mı sen-i ben-i türkiye aynı ban-a taraf-ı-ndan türk doğru veya biz
ol-duğ-u-nu diye kendi ol-duğ-u ol-ur şu bir-lik-te devam diğer san-a fazla neden önem-li yıl
iç-i-nde ol-mak şimdi çünkü ancak başka bir-i bu-nu işte ol-sun karşı ara-sı-nda insan-lar öyle
şekil-de bütün istanbul iş sen-in dünya genel hemen yine adam siz tam uzun biz-im bu-gün saat az
bu-nun ed-en hakk-ı-nda küçük siz-e teşekkür-ler bazı geri ol-acak gel-en insan kadın o-nu üç hem
ayrı-ca et-ti yap-ıl-an evet fakat yüksek gel-di siz-in fark-lı üzer-i-nde herkes lütfen o-nun üzere
söz yer-i-ne et-mek ist-iyor-um de-mek gerek yap-an belki iki-nci ol-uyor kendi-ni ard-ı-ndan süre
ben-ce ad-ı hangi yeni-den mut-lu zaman-da ev bu-na gerçek-ten son-u-nda bun-lar ol-ma-yan asla
ed-er-im karar bağ-lı il on-lar yakın kolay şey-ler dört yer-e merak var-dı et yalnız akşam güç-lü
ol-muş beri dünya-nın göz teknik bölüm insan-lar-ın çık-an bazen her-hangi on yardım anne mehmet
tabi bu-ndan kan baş-ı-na böyle-ce dün kitap mu-sunuz belediye dolayı iste-r yol-u at milli sorun
ver-il-en ev-de hak resmi tür boş ilçe rahat sistem-i ev-e gör-mek süper sanat ne-ler kesin-lik-le
durum-u bakan-ı site-si ön zarar sayı-sı kere ol-ma-dığ-ı-nı insan-ın din yap-ma ulus-al basit soğuk
gel-ip ateş nere-de dış-ı şey-e yarım hasan bol iş-ler-i yapı kısm-ı hak-lı şey-ler-i inşa al-ma-ya
yazı ilginç yıl-lar-da mu-sun hal-i-nde zaman-lar-da el-i-nde tedavi devlet-in ismail şampiyon
okul-u etki-li sekiz baskı iş-çi çık-mış iste-di-m yap-alım halk-a mezun fransız düşman bir-i-dir
vakt-i eşit metal çalış-mak gazete-ci orta-da
""",
    "de": """
die der und in das ich ist nicht zu den von mit es ein auf für im sie ein-e sich auch dem des als er
an dass so bei wie aber aus hat sind nach noch wir du war nur wenn oder wird was werd-en ein-en am
man um hab-en ein-er zu-m kann über da dann ein-em schon hab-e ja mehr mir sein vor mal zu-r durch
hier mich bis doch ihr immer jetzt dies-e wurd-e wieder kein-e all-e sehr könn-en muss uns bin unter
vom gut gib-t hat-te ihr-e dies-er gegen sein-e all-es also geh-t viel zeit ab ganz mach-en denn
mein-e da-mit dir will einfach ohne weil bei-m etwas war-en zwei mein ein-es kein seit soll selbst
wo dich heute nun wer deutsch-land ob sein-er jahr-e dies-es dort neu-e erst-en soll-te warum
wirk-lich mann sein-en dies-en woll-en sei so-wie da-für steh-t deutsch-en uhr besser stadt
ge-mach-t gar neu-en dies natür-lich gut-e geb-en geld lang-e all-em eigentlich tu-n frag-e zurück
klar wiss-en fall sicher kam hat-te-n nein viel-en soll-en jemand woll-te möch-te weit-er-e lieb-e
frag-en statt läss-t geschichte hin gut-en morgen be-komm-en ge-seh-en wenig-er haus bild je
deshalb glaub-e ganz-en unter-nehm-en best-en grund problem nacht stunde-n genug direkt klein-en
zeig-t ess-en abend eher musik wasser er-halt-en nach-dem zwei-t-en bring-en jed-e nächst-en damals
fünf kind best-e glück film früh-er vater freund-e haus-e brauch-en ach vor-bei will-st glaub-en
raum schaff-en rahmen sommer sprache thomas näh-e kultur her-aus situation klein-er polit-isch-e
hälfte zu-vor monat-en fehl-t dritt-en ver-füg-ung klein auf-gabe schluss ehr-lich dar-unter post
hannover zeichen mein-t so-bald ge-les-en position studie club jugend auto-s kilo-meter
auf-ge-nomm-en irgend-wo täg-lich ge-setz-t ge-halt-en setz-te geburt-s-tag ge-fahr-en ver-hinder-n
schütz-en auf-trag spiegel bekannt-en industrie un-glaub-lich ent-stand-en traum
""",
    "id": """
yang dan di ini dari untuk dengan itu bisa aku ada tidak akan ada-lah dalam pada kita orang ke juga
anda dia saya ya kamu lebih apa sudah mereka tapi karena atau men-jadi tak baik jadi harus satu lagi
seperti oleh banyak jika hanya kami saat tahun jangan sebagai hari telah semua dapat hal anak bahwa
bukan indonesia saja sangat masih me-milik-i pernah mau lain sekarang baru sama se-orang ter-sebut
kalau beberapa besar salah sendiri ingin se-buah ia se-telah waktu sampai tempat mem-buat punya
mungkin hidup me-laku-kan siapa belum kali kau tentang atas dua dunia se-cara ketika bahasa cara
para rumah selalu lalu benar kota diri bagi-an kembali pasti se-lama pertama ber-sama nama se-tiap
tanpa ter-jadi kepada mulai paling tetap masa perlu kemudian masalah masuk wanita sekali hingga
kalian teman kenapa terlalu negara inggris yaitu manusia tinggi dulu men-dapat-kan ibu uang maka
pria terima ke-dua bawah apa-kah lihat se-suatu men-cari siap me-lalu-i per-usaha-an bola tentu
meng-ata-kan di-guna-kan laki si cinta ber-main maaf hasil takut bel-ajar ikut se-benar-nya tepat
awal lagu kelas ter-akhir coba anggota ke-hidup-an semua-nya ruang sulit ber-ubah islam muda soal
cari ke-sempat-an mati tanah dapat-kan suara foto minggu penuh jelas pula belakang mampu cantik
hukum men-arik men-unjuk-kan amerika kapan negeri pulang jatuh menang raja mem-beri diri-mu putih
boleh ada-nya sedang-kan men-capai nilai panas pusat meny-ebab-kan ke-giat-an mantan milik kereta
model olah-raga di-temu-kan gaya bahagia bayi gunung agak surabaya rendah men-dukung senjata
men-dengar kopi tambah-an banget energi proyek habis toko mem-buat-nya lokal pasal misi aceh meja
betapa bogor studi tujuh bakar miliar daun perintah terima-kasih besi mesti tata kata-kan sobat
ke-kurang-an ribu-an kawasan akses men-derita adil meng-ada-kan ter-tinggi lintas harta pengaruh
tanggung mundur bunuh dokumen
""",
    "hu": """
az és nem hogy egy is de meg csak ha van vol-t ez vagy már még én kell el jó ki az-t most akkor mint
ez-t minden mert magyar nagy-on így olyan itt mi sem lesz le-het vagy-ok majd nagy úgy be nincs aki
két fel után ne új amikor ami első te több pedig mindig nek-em ami-t szerint kis mi-t egy-ik ilyen
le sok jó-l mi-ért vol-na az-ért tud-om budapest milyen igen között le-tt ott alatt ember ma miatt
len-ne által hát más mikor valami egész ar-ra ez-ért van-nak ahol át ez-ek legy-en nap rá elég nek-i
aztán előtt se valaki év amely kicsi-t semmi tény-leg mellett er-re fog minden-ki nek-ed na nélkül
saját szép ahogy aki-k jo-bb hogyan leg-jo-bb ez-zel néhány ha-nem ez-en azonban illetve év-es
eb-ben bár vol-t-ak este második leg-nagy-obb minden-t tud-ja hol maga-m össze európa-i nemzet-i szó
jön magá-t tovább-i maga isten még-is óta baj egyetlen német él-ő nemzet-köz-i tehát fekete nagy-obb
belül régi történ-t készül-t megy-ek óra senki fél rész-t akar-ok igaz-i lát-t-am szabad felé angol
képes perc vég-é-n király ról-a bele talál-hat-ó év-i holnap semmi-t ad-dig jö-tt ugye jános men-ni
rá-d közel péter hivatal-os szám-a ért ez-ek-et hét több-i egyszerű-en ház sajnos aki-t rövid év-ben
hatalm-as men-t sincs boldog kormány szám-os tud-ni otthon szintén család-i történ-ik akar-t-am rész
ve-tt-em jelent-i remek kína-i oldal tíz segít vég-et csinál-ni sport nál-am egymás-t rendelet dal
ami-ért végz-ett nek-tek ilyen-kor csoport nap-ig díj háború drága óriás-i kötelez-ő ír lát-ja
világ-ot nyolc ide-jé-n rádió honnan talál-t leg-új-abb élet-et kezd-ett véletlen-ül tetsz-ett
imád-om szerepl-ő dönt-ött test pápa esté-t debrecen-i bajnok közös-en él-t miniszter-elnök
tud-játok halál-a nép idő-m szombat-on hiba tudomány dal-t
""",
}


def common_words():
    """By language, as annotations."""
    return {
        lang: {word.replace("-", ""): [word.split("-")] for word in text.split()}
        for lang, text in _LABELLED.items()
    }
