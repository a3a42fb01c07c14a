-- Made by write.py. Never edit this.
PRAGMA journal_mode = wal;
PRAGMA application_id = 1213157459;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE amendments (
    id INTEGER PRIMARY KEY,
    sentence INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
    fact INTEGER,
    was TEXT,
    referent INTEGER
);
INSERT INTO "amendments" VALUES(2,39,NULL,'[47,39,75,"place of birth",77,"P19",0.995,null,"asserted",75,null,null]',NULL);
INSERT INTO "amendments" VALUES(3,39,47,NULL,NULL);
INSERT INTO "amendments" VALUES(4,48,NULL,NULL,105);
INSERT INTO "amendments" VALUES(5,48,64,NULL,NULL);
INSERT INTO "amendments" VALUES(6,11,NULL,'[22,11,34,"trade",36,"P106",0.95,null,"asserted",null,null,null]',NULL);
CREATE TABLE anchors (
    decision INTEGER NOT NULL REFERENCES decisions ON DELETE CASCADE,
    part INTEGER NOT NULL,
    digest TEXT NOT NULL,
    document BLOB NOT NULL,
    referent BLOB NOT NULL,
    ruling TEXT NOT NULL,
    mention TEXT,
    fact TEXT
);
INSERT INTO "anchors" VALUES(1,0,'406d72d4b79c0acc6442e6af5eb865ec',X'42720E5F48B5D31C121F2EB2',X'3E4F4A33FB6ECCE6CC62EE35','1.0*',NULL,NULL);
INSERT INTO "anchors" VALUES(1,0,'b23f46a92d18076ae6413305000f566b',X'D1A6F25C59D4BE1874A01E36',X'3E4F4A33FB6ECCE6CC62EE35','1.0*',NULL,NULL);
INSERT INTO "anchors" VALUES(1,1,'33df44d349c180643e2f7b1845629aab',X'5F9B3ED40886AE6BC6B5E143',X'FE72255A72013359D66C089C','1.0',NULL,NULL);
INSERT INTO "anchors" VALUES(2,0,'fae40fa5b1f157f9222cd5f1611cde70',X'902A7E1237F375F9588BAC15',X'6DBDEF5B747F13E0EE9E28CB','2.0',NULL,NULL);
INSERT INTO "anchors" VALUES(2,1,'2d8feacf52bf6145a5e69d60710aab60',X'DD408CDD10937E0A880C389D',X'6DBDEF5B747F13E0EE9E28CB','2.1 apart',NULL,NULL);
INSERT INTO "anchors" VALUES(3,0,'fb5ecec1dd14a5f2d40c9a31c6b9e3f4',X'0CD0B7ADC0D2C66F9053BAF6',X'11F1D427813D3394E57119A8','3.0',NULL,NULL);
INSERT INTO "anchors" VALUES(3,1,'fb5ecec1dd14a5f2d40c9a31c6b9e3f4',X'0CD0B7ADC0D2C66F9053BAF6',X'26B57D32E718099D21EBE32E','3.0','[3, "2a53f8f13077026b247b3736", "d0582ec40074a7b1b38d2ecb", "efb767316484738b81579be1", 0, "person"]',NULL);
INSERT INTO "anchors" VALUES(4,0,'e93c1f1de19fc7c9594b955e46fcc55c',X'8FA457D61F7984D7204DD381',X'D9E4A93D3509270E40E63FF8','',NULL,'[0, 42, "b7e4ab5b937570a5fee52be99fc0191b8e019e7f30fe86b62516a54aaf540fc414558eaf3ddf2137e0b839ca7b80336957adba7c47991fec40dbc9caaeb15dcceacc1e0b16fc18d81c99ca9d244d3f665ddd5573ee05a3972024711346ea962d5cd9cbc5a94d369e6ab9518bd6b3fe6ee4455e9a2a894307b92090"]');
INSERT INTO "anchors" VALUES(5,0,'508d6d322f54a4b2031aec8aa37a1086',X'9109E25AA1D55348056FF630',X'F11A78786BCF5AAB766AB9F5','',NULL,'[48, 74, "39a07d9d2f943cba1a8a42d916123fdf76639e077b445cddfa3af43ddf6e5d1539cc22df5ea65871dc287737dc49407017d7dc1079fd17701a0bdc87220318a37eaa44087fb8e1e5fdb7b5f54fbb27cb53b54c359b7011a5dd477c2653335f50fa6d807ffbcc45ebb20dc14bb4475a0f239754182d3c33d6acb1fbe31adcd068d9e2be2a4f00a757a599a1e8c6bc5b1e420cfd7a56af4b2997f7f30a8cc96bd675fcf01da0718aeab7"]');
INSERT INTO "anchors" VALUES(6,0,'fb5ecec1dd14a5f2d40c9a31c6b9e3f4',X'0CD0B7ADC0D2C66F9053BAF6',X'6231C19289BADD327261C98B','',NULL,'[168, 208, "d9378fce94692d750d644e80dd28450e4b6ef4001baebb02f1857a86cb9c339aa39ae40ce351b18ca89bd42f000b2fdc4d4f3662991a7d535b6ae4bf3c51149aa951b2d17e68861ccab32b777c64b5ede4f9c5565edf85be73c871fe2a8251b0aa5b7f552a4f6a823f8c6ac83989747cc44ddd0158b611c69a3a803d30cbbd9ffbe8ee4cbea5ec2bc331990759bccf"]');
INSERT INTO "anchors" VALUES(7,0,'e93c1f1de19fc7c9594b955e46fcc55c',X'8FA457D61F7984D7204DD381',X'BD881F194C0EEF7E6ADC8E0F','7.0 apart',NULL,NULL);
INSERT INTO "anchors" VALUES(7,1,'0fddf655950037b15800e03d1ab2ba7d',X'D2A0FCD5B628F93EFD2267DC',X'8C66A2EFCA16408F20D56C1D','7.1 apart',NULL,NULL);
CREATE TABLE bearers (
    profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    id INTEGER NOT NULL,
    since INTEGER NOT NULL,
    PRIMARY KEY (profile, id)
) WITHOUT ROWID;
INSERT INTO "bearers" VALUES(1,16,15);
INSERT INTO "bearers" VALUES(2,1,15);
INSERT INTO "bearers" VALUES(3,2,15);
INSERT INTO "bearers" VALUES(4,18,15);
INSERT INTO "bearers" VALUES(5,22,15);
INSERT INTO "bearers" VALUES(6,3,15);
INSERT INTO "bearers" VALUES(7,6,15);
INSERT INTO "bearers" VALUES(9,12,15);
INSERT INTO "bearers" VALUES(10,7,15);
INSERT INTO "bearers" VALUES(14,11,15);
INSERT INTO "bearers" VALUES(16,10,15);
INSERT INTO "bearers" VALUES(17,20,15);
INSERT INTO "bearers" VALUES(19,19,15);
INSERT INTO "bearers" VALUES(20,8,15);
INSERT INTO "bearers" VALUES(23,15,15);
INSERT INTO "bearers" VALUES(24,4,15);
INSERT INTO "bearers" VALUES(25,5,15);
INSERT INTO "bearers" VALUES(26,9,15);
INSERT INTO "bearers" VALUES(27,21,15);
INSERT INTO "bearers" VALUES(28,6,18);
INSERT INTO "bearers" VALUES(30,11,18);
INSERT INTO "bearers" VALUES(33,13,15);
INSERT INTO "bearers" VALUES(33,14,20);
INSERT INTO "bearers" VALUES(34,13,20);
INSERT INTO "bearers" VALUES(34,14,15);
INSERT INTO "bearers" VALUES(35,13,18);
INSERT INTO "bearers" VALUES(35,14,20);
INSERT INTO "bearers" VALUES(36,17,15);
INSERT INTO "bearers" VALUES(37,23,23);
INSERT INTO "bearers" VALUES(39,25,41);
INSERT INTO "bearers" VALUES(41,24,41);
INSERT INTO "bearers" VALUES(42,49,41);
INSERT INTO "bearers" VALUES(70,27,41);
INSERT INTO "bearers" VALUES(71,32,41);
INSERT INTO "bearers" VALUES(72,42,41);
INSERT INTO "bearers" VALUES(73,37,41);
INSERT INTO "bearers" VALUES(74,35,41);
INSERT INTO "bearers" VALUES(75,51,41);
INSERT INTO "bearers" VALUES(76,28,41);
INSERT INTO "bearers" VALUES(78,47,41);
INSERT INTO "bearers" VALUES(79,40,41);
INSERT INTO "bearers" VALUES(80,34,41);
INSERT INTO "bearers" VALUES(81,39,41);
INSERT INTO "bearers" VALUES(82,36,41);
INSERT INTO "bearers" VALUES(83,52,41);
INSERT INTO "bearers" VALUES(86,30,41);
INSERT INTO "bearers" VALUES(87,29,41);
INSERT INTO "bearers" VALUES(88,43,41);
INSERT INTO "bearers" VALUES(89,47,41);
INSERT INTO "bearers" VALUES(90,39,41);
INSERT INTO "bearers" VALUES(91,31,41);
INSERT INTO "bearers" VALUES(92,46,41);
INSERT INTO "bearers" VALUES(93,48,41);
INSERT INTO "bearers" VALUES(94,34,41);
INSERT INTO "bearers" VALUES(96,44,41);
INSERT INTO "bearers" VALUES(97,44,53);
INSERT INTO "bearers" VALUES(98,53,60);
INSERT INTO "bearers" VALUES(99,33,41);
INSERT INTO "bearers" VALUES(100,38,41);
CREATE TABLE blocks (
    block TEXT NOT NULL,
    key TEXT NOT NULL,
    profile INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
    cluster INTEGER,
    PRIMARY KEY (block, key, profile)
) WITHOUT ROWID;
INSERT INTO "blocks" VALUES('k','=silas crewe',1,1);
INSERT INTO "blocks" VALUES('k','krw',1,1);
INSERT INTO "blocks" VALUES('k','~crewe',1,1);
INSERT INTO "blocks" VALUES('date 1701','',2,2);
INSERT INTO "blocks" VALUES('date 1760','',3,3);
INSERT INTO "blocks" VALUES('y','=york',4,4);
INSERT INTO "blocks" VALUES('text weaver','',5,5);
INSERT INTO "blocks" VALUES('date 1850','',6,6);
INSERT INTO "blocks" VALUES('v','=ada vane',7,7);
INSERT INTO "blocks" VALUES('v','vn',7,7);
INSERT INTO "blocks" VALUES('v','~vene',7,7);
INSERT INTO "blocks" VALUES('l','=leeds',9,9);
INSERT INTO "blocks" VALUES('a','=antwerp',10,10);
INSERT INTO "blocks" VALUES('a','=piet oost in antwerp',11,NULL);
INSERT INTO "blocks" VALUES('a','=oost in antwerp',12,NULL);
INSERT INTO "blocks" VALUES('firm','heron press',14,14);
INSERT INTO "blocks" VALUES('link Heron Press','',14,14);
INSERT INTO "blocks" VALUES('p','=heron press',14,14);
INSERT INTO "blocks" VALUES('g','=ghent',16,16);
INSERT INTO "blocks" VALUES('text miller','',17,17);
INSERT INTO "blocks" VALUES('h','=zoe hale',19,19);
INSERT INTO "blocks" VALUES('h','hl',19,19);
INSERT INTO "blocks" VALUES('h','~heie',19,19);
INSERT INTO "blocks" VALUES('b','=bruges',20,20);
INSERT INTO "blocks" VALUES('b','=zoe hale in bruges',21,NULL);
INSERT INTO "blocks" VALUES('b','=hale in bruges',22,NULL);
INSERT INTO "blocks" VALUES('k','=silas crewe',23,23);
INSERT INTO "blocks" VALUES('k','krw',23,23);
INSERT INTO "blocks" VALUES('k','~crewe',23,23);
INSERT INTO "blocks" VALUES('date 1890','',24,24);
INSERT INTO "blocks" VALUES('date 1955','',25,25);
INSERT INTO "blocks" VALUES('d','=dover',26,26);
INSERT INTO "blocks" VALUES('text pilot','',27,27);
INSERT INTO "blocks" VALUES('v','=ada vane',28,7);
INSERT INTO "blocks" VALUES('v','vn',28,7);
INSERT INTO "blocks" VALUES('v','~vene',28,7);
INSERT INTO "blocks" VALUES('firm','heron press',30,14);
INSERT INTO "blocks" VALUES('p','=heron press',30,14);
INSERT INTO "blocks" VALUES('a','=heron press in antwerp',31,NULL);
INSERT INTO "blocks" VALUES('a','=press in antwerp',32,NULL);
INSERT INTO "blocks" VALUES('decided 1.0','',33,33);
INSERT INTO "blocks" VALUES('o','=piet oost',33,33);
INSERT INTO "blocks" VALUES('o','ost',33,33);
INSERT INTO "blocks" VALUES('o','~oest',33,33);
INSERT INTO "blocks" VALUES('decided 1.0','',34,33);
INSERT INTO "blocks" VALUES('e','=pieter east',34,34);
INSERT INTO "blocks" VALUES('e','est',34,34);
INSERT INTO "blocks" VALUES('e','~eest',34,34);
INSERT INTO "blocks" VALUES('decided 1.0','',35,33);
INSERT INTO "blocks" VALUES('o','=piet oost',35,33);
INSERT INTO "blocks" VALUES('o','ost',35,33);
INSERT INTO "blocks" VALUES('o','~oest',35,33);
INSERT INTO "blocks" VALUES('b','=tom birch',36,36);
INSERT INTO "blocks" VALUES('b','brk',36,36);
INSERT INTO "blocks" VALUES('b','~bireb',36,36);
INSERT INTO "blocks" VALUES('decided 2.0','',36,36);
INSERT INTO "blocks" VALUES('b','=tom birch',37,36);
INSERT INTO "blocks" VALUES('b','brk',37,36);
INSERT INTO "blocks" VALUES('b','~bireb',37,36);
INSERT INTO "blocks" VALUES('decided 2.1 apart','',37,37);
INSERT INTO "blocks" VALUES('date 1801','',39,39);
INSERT INTO "blocks" VALUES('date 1799','',41,41);
INSERT INTO "blocks" VALUES('text cooper','',42,42);
INSERT INTO "blocks" VALUES('date 1871','',70,70);
INSERT INTO "blocks" VALUES('l','=amy lowe',71,71);
INSERT INTO "blocks" VALUES('l','l',71,71);
INSERT INTO "blocks" VALUES('l','~lewe',71,71);
INSERT INTO "blocks" VALUES('t','=john tarry',72,72);
INSERT INTO "blocks" VALUES('t','tr',72,72);
INSERT INTO "blocks" VALUES('t','~terry',72,72);
INSERT INTO "blocks" VALUES('d','=dublin',73,73);
INSERT INTO "blocks" VALUES('k','=cork',74,74);
INSERT INTO "blocks" VALUES('nameless 0 the questioner 508d6d322f54a4b2031aec8aa37a1086','',75,75);
INSERT INTO "blocks" VALUES('date 1901-05-03','',76,76);
INSERT INTO "blocks" VALUES('given','eleanor',78,89);
INSERT INTO "blocks" VALUES('given','ellen',78,89);
INSERT INTO "blocks" VALUES('given','helen',78,89);
INSERT INTO "blocks" VALUES('given','nell',78,89);
INSERT INTO "blocks" VALUES('h','=hull',79,79);
INSERT INTO "blocks" VALUES('h','=clara holt',80,94);
INSERT INTO "blocks" VALUES('h','hlt',80,94);
INSERT INTO "blocks" VALUES('h','~heit',80,94);
INSERT INTO "blocks" VALUES('m','=hugo marsh',81,90);
INSERT INTO "blocks" VALUES('m','mrs',81,90);
INSERT INTO "blocks" VALUES('m','~mersb',81,90);
INSERT INTO "blocks" VALUES('k','=cromer',82,82);
INSERT INTO "blocks" VALUES('nameless 0 the vicar fb5ecec1dd14a5f2d40c9a31c6b9e3f4','',83,83);
INSERT INTO "blocks" VALUES('n','=dear nell',84,NULL);
INSERT INTO "blocks" VALUES('y','=yours',85,NULL);
INSERT INTO "blocks" VALUES('date 1901-05-09','',86,86);
INSERT INTO "blocks" VALUES('date 1901-05-08','',87,87);
INSERT INTO "blocks" VALUES('given','jonas',88,88);
INSERT INTO "blocks" VALUES('p','=jonas pell',88,88);
INSERT INTO "blocks" VALUES('p','pl',88,88);
INSERT INTO "blocks" VALUES('p','~peii',88,88);
INSERT INTO "blocks" VALUES('given','eleanor',89,89);
INSERT INTO "blocks" VALUES('given','ellen',89,89);
INSERT INTO "blocks" VALUES('given','helen',89,89);
INSERT INTO "blocks" VALUES('given','nell',89,89);
INSERT INTO "blocks" VALUES('m','=hugo marsh',90,90);
INSERT INTO "blocks" VALUES('m','mrs',90,90);
INSERT INTO "blocks" VALUES('m','~mersb',90,90);
INSERT INTO "blocks" VALUES('date 1901-05-20','',91,91);
INSERT INTO "blocks" VALUES('given','martin',92,92);
INSERT INTO "blocks" VALUES('k','=martin quill',92,92);
INSERT INTO "blocks" VALUES('k','kl',92,92);
INSERT INTO "blocks" VALUES('k','~qniii',92,92);
INSERT INTO "blocks" VALUES('given','eleanor',93,93);
INSERT INTO "blocks" VALUES('given','ellen',93,93);
INSERT INTO "blocks" VALUES('given','helen',93,93);
INSERT INTO "blocks" VALUES('given','nell',93,93);
INSERT INTO "blocks" VALUES('h','=clara holt',94,94);
INSERT INTO "blocks" VALUES('h','hlt',94,94);
INSERT INTO "blocks" VALUES('h','~heit',94,94);
INSERT INTO "blocks" VALUES('decided 3.0','',96,96);
INSERT INTO "blocks" VALUES('given','helen',96,96);
INSERT INTO "blocks" VALUES('given','lena',96,96);
INSERT INTO "blocks" VALUES('r','=lena roth',96,96);
INSERT INTO "blocks" VALUES('r','rt',96,96);
INSERT INTO "blocks" VALUES('r','~retb',96,96);
INSERT INTO "blocks" VALUES('decided 3.0','',97,96);
INSERT INTO "blocks" VALUES('text dealer','',98,98);
INSERT INTO "blocks" VALUES('decided 7.0 apart','',99,99);
INSERT INTO "blocks" VALUES('f','=ann frost',99,99);
INSERT INTO "blocks" VALUES('f','frst',99,99);
INSERT INTO "blocks" VALUES('f','~frest',99,99);
INSERT INTO "blocks" VALUES('decided 7.1 apart','',100,100);
INSERT INTO "blocks" VALUES('f','=eli frost',100,100);
INSERT INTO "blocks" VALUES('f','frst',100,100);
INSERT INTO "blocks" VALUES('f','~frest',100,100);
CREATE TABLE changes (
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    revision INTEGER NOT NULL,
    PRIMARY KEY (kind, name)
) WITHOUT ROWID;
INSERT INTO "changes" VALUES('entity','cork',48);
INSERT INTO "changes" VALUES('entity','dublin',48);
INSERT INTO "changes" VALUES('entity','john-tarry',48);
INSERT INTO "changes" VALUES('entity','questioner.00ff3d66',48);
INSERT INTO "changes" VALUES('entity','cromer',51);
INSERT INTO "changes" VALUES('entity','date-1901-05-03',51);
INSERT INTO "changes" VALUES('entity','date-1901-05-08',51);
INSERT INTO "changes" VALUES('entity','date-1901-05-09',51);
INSERT INTO "changes" VALUES('entity','date-1901-05-20',51);
INSERT INTO "changes" VALUES('entity','hugo-marsh',51);
INSERT INTO "changes" VALUES('entity','hull',51);
INSERT INTO "changes" VALUES('entity','jonas-pell',51);
INSERT INTO "changes" VALUES('entity','martin-quill',51);
INSERT INTO "changes" VALUES('entity','nell.23c2a76b',51);
INSERT INTO "changes" VALUES('entity','nell.800d6af0',51);
INSERT INTO "changes" VALUES('entity','vicar.0af7c69a',51);
INSERT INTO "changes" VALUES('entity','clara-holt',53);
INSERT INTO "changes" VALUES('entity','lena-roth',53);
INSERT INTO "changes" VALUES('document','chest/trial.txt',58);
INSERT INTO "changes" VALUES('document','chest/volume.txt',60);
INSERT INTO "changes" VALUES('entity','text-dealer',60);
INSERT INTO "changes" VALUES('document','chest/burials.csv#1',63);
INSERT INTO "changes" VALUES('document','chest/burials.csv#2',63);
INSERT INTO "changes" VALUES('entity','ann-frost',63);
INSERT INTO "changes" VALUES('entity','eli-frost',63);
CREATE TABLE decisions (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL);
INSERT INTO "decisions" VALUES(1,'merge');
INSERT INTO "decisions" VALUES(2,'split');
INSERT INTO "decisions" VALUES(3,'reassignment');
INSERT INTO "decisions" VALUES(4,'fact rejection');
INSERT INTO "decisions" VALUES(5,'fact confirmation');
INSERT INTO "decisions" VALUES(6,'fact addition');
INSERT INTO "decisions" VALUES(7,'distinction');
CREATE TABLE documents (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    title TEXT,
    digest TEXT NOT NULL,
    location TEXT,
    words INTEGER NOT NULL,
    given TEXT,
    fingerprint BLOB NOT NULL,
    recipe TEXT NOT NULL,
    parser TEXT,
    is_english INTEGER NOT NULL,
    own_id TEXT
);
INSERT INTO "documents" VALUES(1,'box/elder.txt',NULL,'ef5aacf8e3250fd553e0eded5e734f64','box/elder.txt',8,NULL,X'DB57F00D67F93E542D48D100','en_core_web_md-3.8.0 lemminflect-0.2.3 all-MiniLM-L6-v2 1110a24 a7e24b4d',NULL,1,NULL);
INSERT INTO "documents" VALUES(2,'box/letter.txt',NULL,'406d72d4b79c0acc6442e6af5eb865ec','box/letter.txt',15,NULL,X'9DBFE465F6888F8B13CC336E','en_core_web_md-3.8.0 lemminflect-0.2.3 all-MiniLM-L6-v2 1110a24 a7e24b4d',NULL,1,NULL);
INSERT INTO "documents" VALUES(3,'box/notes.md','The press','33df44d349c180643e2f7b1845629aab','box/notes.md',8,'{"links":[{"start":32,"end":43,"target":"Heron Press"}]}',X'7EFA0AF47187F4D826FD90B8','en_core_web_md-3.8.0 lemminflect-0.2.3 all-MiniLM-L6-v2 1110a24 a7e24b4d',NULL,1,NULL);
INSERT INTO "documents" VALUES(4,'1',NULL,'fae40fa5b1f157f9222cd5f1611cde70','box/register.csv',7,NULL,X'1AA34BA82FB3B09CC11B7E12','en_core_web_md-3.8.0 lemminflect-0.2.3 all-MiniLM-L6-v2 1110a24 a7e24b4d',NULL,1,NULL);
INSERT INTO "documents" VALUES(5,'2',NULL,'2d8feacf52bf6145a5e69d60710aab60','box/register.csv',7,NULL,X'EBA3CAC4691E5F43F2FE97BD','en_core_web_md-3.8.0 lemminflect-0.2.3 all-MiniLM-L6-v2 1110a24 a7e24b4d',NULL,1,NULL);
INSERT INTO "documents" VALUES(6,'box/younger.txt',NULL,'65faab93c3526df82c0acebd2cd6e90b','box/younger.txt',8,NULL,X'6D836298E54AEA849F39C1A7','en_core_web_md-3.8.0 lemminflect-0.2.3 all-MiniLM-L6-v2 1110a24 a7e24b4d',NULL,1,NULL);
INSERT INTO "documents" VALUES(7,'diary','A diary','b23f46a92d18076ae6413305000f566b',NULL,12,'{"author":"Ada Vane","date":"1872-05"}',X'E84E7E90A97AC1466FABD09A','en_core_web_md-3.8.0 lemminflect-0.2.3 all-MiniLM-L6-v2 1110a24 a7e24b4d',NULL,1,NULL);
INSERT INTO "documents" VALUES(8,'chest/burials.csv#1','Ann Frost','e93c1f1de19fc7c9594b955e46fcc55c','chest/burials.csv',7,'{"rows":[{"start":0,"end":42}],"cells":[{"start":6,"end":15,"column":"Name","date":null},{"start":23,"end":27,"column":"Born","date":null},{"start":36,"end":42,"column":"Trade","date":null}]}',X'ECFB6C7DB7F7986593DA4F28','en_core_web_md-3.8.0 lemminflect-0.2.3 all-MiniLM-L6-v2 1110a24 a7e24b4d',NULL,1,NULL);
INSERT INTO "documents" VALUES(9,'chest/burials.csv#2','Eli Frost','0fddf655950037b15800e03d1ab2ba7d','chest/burials.csv',7,'{"rows":[{"start":0,"end":42}],"cells":[{"start":6,"end":15,"column":"Name","date":null},{"start":23,"end":27,"column":"Born","date":null},{"start":36,"end":42,"column":"Trade","date":null}]}',X'881C766ED2F8D528F50A4E32','en_core_web_md-3.8.0 lemminflect-0.2.3 all-MiniLM-L6-v2 1110a24 a7e24b4d',NULL,1,NULL);
INSERT INTO "documents" VALUES(14,'chest/will.html',NULL,'12faf0e640375fc03c4fde2b84f6d2f1','chest/will.html',5,'{"deletions":[{"at":16,"text":"1870"}]}',X'5CFB101EC9A18B22760B912D','en_core_web_md-3.8.0 lemminflect-0.2.3 all-MiniLM-L6-v2 1110a24 a7e24b4d',NULL,1,NULL);
INSERT INTO "documents" VALUES(15,'chest/trial.txt',NULL,'508d6d322f54a4b2031aec8aa37a1086','chest/trial.txt',16,'{"segments":[{"start":0,"end":74,"author":null,"recipient":null,"date":"1880-03-04","place":null}]}',X'DF03542E10AE708A1D6388AE','en_core_web_md-3.8.0 lemminflect-0.2.3 all-MiniLM-L6-v2 1110a24 a7e24b4d',NULL,1,NULL);
INSERT INTO "documents" VALUES(16,'chest/volume.txt',NULL,'fb5ecec1dd14a5f2d40c9a31c6b9e3f4','chest/volume.txt',66,'{"segments":[{"start":138,"end":256,"author":null,"recipient":null,"date":null,"place":"Whitby"}]}',X'C876A8B27E1CCC27C5ECDD45','en_core_web_md-3.8.0 lemminflect-0.2.3 all-MiniLM-L6-v2 1110a24 a7e24b4d',NULL,1,NULL);
CREATE TABLE entities (
    id TEXT PRIMARY KEY,
    slug TEXT NOT NULL,
    name TEXT NOT NULL,
    type TEXT NOT NULL,
    aliases TEXT NOT NULL,
    documents INTEGER NOT NULL,
    pages INTEGER NOT NULL,
    wiki TEXT,
    qid TEXT,
    is_linked INTEGER NOT NULL DEFAULT 0,
    segments INTEGER NOT NULL DEFAULT 1
) WITHOUT ROWID;
INSERT INTO "entities" VALUES('ada-vane','ada-vane','Ada Vane','person','[]',2,0,NULL,NULL,1,2);
INSERT INTO "entities" VALUES('amy-lowe','amy-lowe','Amy Lowe','person','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('ann-frost','ann-frost','Ann Frost','person','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('antwerp','antwerp','Antwerp','place','[]',2,0,'Antwerp','Q12892',1,2);
INSERT INTO "entities" VALUES('bruges','bruges','Bruges','place','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('clara-holt','clara-holt','Clara Holt','person','[]',1,0,NULL,NULL,1,2);
INSERT INTO "entities" VALUES('cork','cork','Cork','place','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('cromer','cromer','Cromer','place','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('date-1701','date-1701','1701','date','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('date-1760','date-1760','1760','date','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('date-1799','date-1799','1799','date','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('date-1801','date-1801','1801','date','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('date-1850','date-1850','1850','date','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('date-1871','date-1871','1871','date','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('date-1890','date-1890','1890','date','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('date-1901-05-03','date-1901-05-03','1901-05-03','date','["3 May 1901"]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('date-1901-05-08','date-1901-05-08','1901-05-08','date','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('date-1901-05-09','date-1901-05-09','1901-05-09','date','["9 May 1901"]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('date-1901-05-20','date-1901-05-20','1901-05-20','date','["20 May 1901"]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('date-1955','date-1955','1955','date','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('dover','dover','Dover','place','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('dublin','dublin','Dublin','place','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('eli-frost','eli-frost','Eli Frost','person','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('ghent','ghent','Ghent','place','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('heron-press','heron-press','Heron Press','organization','[]',2,0,'Heron Press',NULL,1,2);
INSERT INTO "entities" VALUES('hugo-marsh','hugo-marsh','Hugo Marsh','person','[]',1,0,NULL,NULL,1,2);
INSERT INTO "entities" VALUES('hull','hull','Hull','place','[]',1,0,NULL,NULL,1,3);
INSERT INTO "entities" VALUES('john-tarry','john-tarry','John Tarry','person','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('jonas-pell','jonas-pell','Jonas Pell','person','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('leeds','leeds','Leeds','place','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('lena-roth','lena-roth','Lena Roth','person','[]',1,0,NULL,NULL,1,2);
INSERT INTO "entities" VALUES('martin-quill','martin-quill','Martin Quill','person','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('nell.23c2a76b','nell','Nell','person','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('nell.800d6af0','nell','Nell','person','[]',1,0,NULL,NULL,1,2);
INSERT INTO "entities" VALUES('piet-oost','piet-oost','Piet Oost','person','["Pieter East"]',3,0,NULL,NULL,1,3);
INSERT INTO "entities" VALUES('questioner.00ff3d66','questioner','the questioner','person','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('silas-crewe.448c8a16','silas-crewe','Silas Crewe','person','[]',1,1,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('silas-crewe.a558b617','silas-crewe','Silas Crewe','person','[]',1,1,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('text-cooper','text-cooper','cooper','text','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('text-dealer','text-dealer','dealer','text','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('text-miller','text-miller','miller','text','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('text-pilot','text-pilot','pilot','text','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('text-weaver','text-weaver','weaver','text','[]',2,0,NULL,NULL,1,2);
INSERT INTO "entities" VALUES('tom-birch','tom-birch','Tom Birch','person','[]',1,1,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('tom-birch.fc589b8b','tom-birch','Tom Birch','person','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('vicar.0af7c69a','vicar','the vicar','person','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('york','york','York','place','[]',1,0,NULL,NULL,1,1);
INSERT INTO "entities" VALUES('zoe-hale','zoe-hale','Zoë Hale','person','[]',1,0,NULL,NULL,1,1);
CREATE TABLE entries (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, data TEXT NOT NULL);
INSERT INTO "entries" VALUES(1,'Q12892','{"title":"Antwerp","qid":"Q12892","aliases":[],"description":"city in Belgium","claims":[],"born":null,"died":null,"popularity":0,"article":true,"merged_into":null}');
CREATE TABLE entry_keys (
    key TEXT NOT NULL,
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    PRIMARY KEY (key, entry)
) WITHOUT ROWID;
INSERT INTO "entry_keys" VALUES('Q12892',1);
INSERT INTO "entry_keys" VALUES('antwerp',1);
CREATE TABLE events (
    sentence INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    clause_start INTEGER NOT NULL,
    clause_end INTEGER NOT NULL,
    node TEXT,
    status TEXT NOT NULL,
    source INTEGER,
    time_start TEXT,
    time_end TEXT,
    PRIMARY KEY (sentence, start)
) WITHOUT ROWID;
INSERT INTO "events" VALUES(1,24,27,0,45,NULL,'asserted',NULL,NULL,NULL);
INSERT INTO "events" VALUES(1,30,36,28,44,'w','asserted',NULL,NULL,NULL);
INSERT INTO "events" VALUES(2,13,17,0,35,'b','asserted',NULL,'1850','1850');
INSERT INTO "events" VALUES(3,40,47,36,74,'s','asserted',NULL,NULL,NULL);
INSERT INTO "events" VALUES(4,4,9,0,9,'p','asserted',NULL,NULL,NULL);
INSERT INTO "events" VALUES(5,23,27,11,44,'s','asserted',NULL,NULL,NULL);
INSERT INTO "events" VALUES(6,10,13,0,32,NULL,'asserted',NULL,NULL,NULL);
INSERT INTO "events" VALUES(6,16,22,14,31,'m','asserted',NULL,NULL,NULL);
INSERT INTO "events" VALUES(7,10,17,0,37,'m','asserted',NULL,NULL,NULL);
INSERT INTO "events" VALUES(8,24,27,0,45,NULL,'asserted',NULL,NULL,NULL);
INSERT INTO "events" VALUES(8,30,35,28,44,'p3','asserted',NULL,NULL,NULL);
INSERT INTO "events" VALUES(9,3,9,0,18,'r','asserted',28,NULL,NULL);
INSERT INTO "events" VALUES(10,30,37,20,65,'f','asserted',28,NULL,NULL);
INSERT INTO "events" VALUES(36,9,13,0,22,'d','asserted',NULL,'1871','1871');
INSERT INTO "events" VALUES(37,11,16,0,17,'s','asserted',75,NULL,NULL);
INSERT INTO "events" VALUES(38,31,35,22,46,'b','denied',75,NULL,NULL);
INSERT INTO "events" VALUES(39,61,65,51,74,'b','asserted',75,NULL,NULL);
INSERT INTO "events" VALUES(40,0,4,0,16,'c','asserted',80,'1901-05-03','1901-05-03');
INSERT INTO "events" VALUES(41,23,27,18,28,'p','asserted',80,NULL,NULL);
INSERT INTO "events" VALUES(42,34,39,34,39,'h','asserted',80,NULL,NULL);
INSERT INTO "events" VALUES(42,40,44,30,80,'s','asserted',80,NULL,NULL);
INSERT INTO "events" VALUES(42,65,69,45,79,'b','reported',86,NULL,NULL);
INSERT INTO "events" VALUES(43,89,96,81,108,'m','denied',80,NULL,NULL);
INSERT INTO "events" VALUES(44,110,115,110,126,'y','asserted',80,NULL,NULL);
INSERT INTO "events" VALUES(45,132,136,127,136,'p','asserted',80,NULL,NULL);
INSERT INTO "events" VALUES(46,138,142,138,154,'c','asserted',91,'1901-05-09','1901-05-09');
INSERT INTO "events" VALUES(47,161,165,156,166,'p','asserted',91,NULL,NULL);
INSERT INTO "events" VALUES(48,170,174,168,208,'s','asserted',91,'1901-05-08','1901-05-08');
INSERT INTO "events" VALUES(49,212,216,209,225,'p','asserted',91,NULL,NULL);
INSERT INTO "events" VALUES(50,227,232,227,243,'y','asserted',91,NULL,NULL);
INSERT INTO "events" VALUES(51,250,254,244,254,'p','asserted',91,NULL,NULL);
INSERT INTO "events" VALUES(52,256,260,256,273,'c','asserted',98,'1901-05-20','1901-05-20');
INSERT INTO "events" VALUES(53,280,284,275,285,'p','asserted',98,NULL,NULL);
INSERT INTO "events" VALUES(54,289,293,287,314,'h','asserted',98,'1901-05-20','1901-05-20');
INSERT INTO "events" VALUES(54,297,302,294,313,'m','intended',98,NULL,NULL);
INSERT INTO "events" VALUES(55,319,324,315,330,'k','asserted',98,'1901-05-20','1901-05-20');
INSERT INTO "events" VALUES(56,332,337,332,348,'y','asserted',98,NULL,NULL);
INSERT INTO "events" VALUES(57,356,361,349,361,'p','asserted',98,NULL,NULL);
CREATE TABLE expected (name TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "expected" VALUES('late.txt');
CREATE TABLE facts (
    id INTEGER PRIMARY KEY,
    sentence INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
    head INTEGER NOT NULL,
    label TEXT NOT NULL,
    tail INTEGER NOT NULL,
    property TEXT,
    confidence REAL NOT NULL,
    also TEXT,  -- the rows of any further evidence sentences, as JSON
    status TEXT NOT NULL DEFAULT 'asserted',
    source INTEGER,
    time_start TEXT,
    time_end TEXT
);
INSERT INTO "facts" VALUES(1,1,1,'date of birth',2,'P569',0.997,NULL,'asserted',NULL,'1701','1701');
INSERT INTO "facts" VALUES(2,1,1,'date of death',3,'P570',0.961,NULL,'asserted',NULL,'1760','1760');
INSERT INTO "facts" VALUES(3,1,1,'occupation',5,'P106',0.9,NULL,'asserted',NULL,NULL,NULL);
INSERT INTO "facts" VALUES(4,1,1,'place of birth',4,'P19',0.539,NULL,'asserted',NULL,NULL,NULL);
INSERT INTO "facts" VALUES(5,2,7,'place of birth',9,'P19',0.998,NULL,'asserted',NULL,'1850','1850');
INSERT INTO "facts" VALUES(6,2,7,'date of birth',6,'P569',0.995,NULL,'asserted',NULL,'1850','1850');
INSERT INTO "facts" VALUES(7,3,7,'studied with',8,NULL,0.8,NULL,'asserted',NULL,NULL,NULL);
INSERT INTO "facts" VALUES(8,5,14,'seller',13,NULL,0.9,NULL,'asserted',NULL,NULL,NULL);
INSERT INTO "facts" VALUES(9,6,15,'occupation',17,'P106',0.9,NULL,'asserted',NULL,NULL,NULL);
INSERT INTO "facts" VALUES(10,6,15,'miller in',16,NULL,0.8,NULL,'asserted',NULL,NULL,NULL);
INSERT INTO "facts" VALUES(11,7,18,'spouse',19,'P26',0.9,NULL,'asserted',NULL,NULL,NULL);
INSERT INTO "facts" VALUES(12,7,19,'spouse',18,'P26',0.9,NULL,'asserted',NULL,NULL,NULL);
INSERT INTO "facts" VALUES(13,7,18,'married Zoë Hale in',20,NULL,0.8,NULL,'asserted',NULL,NULL,NULL);
INSERT INTO "facts" VALUES(14,8,23,'date of birth',24,'P569',0.997,NULL,'asserted',NULL,'1890','1890');
INSERT INTO "facts" VALUES(15,8,23,'date of death',25,'P570',0.985,NULL,'asserted',NULL,'1955','1955');
INSERT INTO "facts" VALUES(16,8,23,'occupation',27,'P106',0.9,NULL,'asserted',NULL,NULL,NULL);
INSERT INTO "facts" VALUES(17,8,23,'place of birth',26,'P19',0.497,NULL,'asserted',NULL,NULL,NULL);
INSERT INTO "facts" VALUES(18,10,30,'headquarters location',31,'P159',0.807,NULL,'asserted',28,NULL,NULL);
INSERT INTO "facts" VALUES(19,10,29,'founded',30,NULL,0.8,NULL,'asserted',28,NULL,NULL);
INSERT INTO "facts" VALUES(20,10,29,'founded Heron Press in',31,NULL,0.8,NULL,'asserted',28,NULL,NULL);
INSERT INTO "facts" VALUES(21,11,34,'date of birth',35,'P569',0.95,NULL,'asserted',NULL,'1801','1801');
INSERT INTO "facts" VALUES(23,12,37,'date of birth',38,'P569',0.95,NULL,'asserted',NULL,'1799','1799');
INSERT INTO "facts" VALUES(24,12,37,'trade',39,'P106',0.95,NULL,'asserted',NULL,NULL,NULL);
INSERT INTO "facts" VALUES(45,36,74,'date of death',73,'P570',0.997,NULL,'asserted',NULL,'1871','1871');
INSERT INTO "facts" VALUES(46,38,75,'place of birth',76,'P19',0.944,NULL,'denied',75,NULL,NULL);
INSERT INTO "facts" VALUES(47,39,75,'place of birth',77,'P19',1.0,NULL,'asserted',75,NULL,NULL);
INSERT INTO "facts" VALUES(48,40,80,'wrote on',79,NULL,0.9,'[45]','asserted',80,'1901-05-03','1901-05-03');
INSERT INTO "facts" VALUES(49,40,80,'wrote from',82,NULL,0.9,'[45]','asserted',80,NULL,NULL);
INSERT INTO "facts" VALUES(50,41,80,'wrote to',81,NULL,0.9,'[45]','asserted',80,NULL,NULL);
INSERT INTO "facts" VALUES(51,42,83,'place of birth',85,'P19',0.99,NULL,'reported',86,NULL,NULL);
INSERT INTO "facts" VALUES(52,43,80,'spouse',84,'P26',0.9,NULL,'denied',80,NULL,NULL);
INSERT INTO "facts" VALUES(53,43,84,'spouse',80,'P26',0.9,NULL,'denied',80,NULL,NULL);
INSERT INTO "facts" VALUES(54,46,91,'wrote on',89,NULL,0.9,'[51]','asserted',91,'1901-05-09','1901-05-09');
INSERT INTO "facts" VALUES(55,46,91,'wrote from',93,NULL,0.9,'[51]','asserted',91,NULL,NULL);
INSERT INTO "facts" VALUES(56,47,91,'wrote to',92,NULL,0.9,'[51]','asserted',91,NULL,NULL);
INSERT INTO "facts" VALUES(57,48,91,'sold mare to',94,NULL,0.8,NULL,'asserted',91,'1901-05-08','1901-05-08');
INSERT INTO "facts" VALUES(58,48,91,'sold mare on',90,NULL,0.8,NULL,'asserted',91,'1901-05-08','1901-05-08');
INSERT INTO "facts" VALUES(59,52,98,'wrote on',97,NULL,0.9,'[57]','asserted',98,'1901-05-20','1901-05-20');
INSERT INTO "facts" VALUES(60,52,98,'wrote from',100,NULL,0.9,'[57]','asserted',98,NULL,NULL);
INSERT INTO "facts" VALUES(61,53,98,'wrote to',99,NULL,0.9,'[57]','asserted',98,NULL,NULL);
INSERT INTO "facts" VALUES(62,54,98,'spouse',101,'P26',0.9,NULL,'intended',98,NULL,NULL);
INSERT INTO "facts" VALUES(63,54,101,'spouse',98,'P26',0.9,NULL,'intended',98,NULL,NULL);
INSERT INTO "facts" VALUES(64,48,94,'occupation',105,'P106',1.0,NULL,'asserted',91,NULL,NULL);
CREATE TABLE failures (source TEXT NOT NULL, reason TEXT NOT NULL);
INSERT INTO "failures" VALUES('box/broken.pdf','box/broken.pdf is damaged, or is not what its name says (Failed to load document (PDFium: Data format error).). Open it and save a fresh copy.');
CREATE TABLE fetches (
    endpoint TEXT NOT NULL,
    subject TEXT NOT NULL,
    is_done INTEGER NOT NULL,
    PRIMARY KEY (endpoint, subject)
) WITHOUT ROWID;
CREATE TABLE files (
    location TEXT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    stamp TEXT,
    route TEXT,
    text_column TEXT,
    checksum TEXT
) WITHOUT ROWID;
INSERT INTO "files" VALUES('box/broken.pdf','box/broken.pdf',NULL,'box/broken.pdf',NULL,NULL);
INSERT INTO "files" VALUES('box/elder.txt','box/elder.txt','47 0 1798698622232264476 4f1b802c ','box/elder.txt',NULL,'2ee3347ecdacbef1a637d9c875b65576e4878b2d1d2884db795ac8c0f8079956');
INSERT INTO "files" VALUES('box/letter.txt','box/letter.txt','74 0 1798698622232009949 4f1b802c ','box/letter.txt',NULL,'69266dda4e34ca7880717ababe216049fdad6efb14c82b3fd3e2c72924abfac7');
INSERT INTO "files" VALUES('box/notes.md','box/notes.md','91 0 1798698622232116559 4f1b802c ','box/notes.md',NULL,'bc3500b848b3bea5f6f87fa3a24e247f84509bb06de08598420622a459d64410');
INSERT INTO "files" VALUES('box/register.csv','box/register.csv','84 0 1798698622232191399 4f1b802c ','box/register.csv',NULL,'1121acfa424031b0746c40c5df9694d7fc010be112874795d6e83079b1e7bc83');
INSERT INTO "files" VALUES('box/younger.txt','box/younger.txt','47 0 1798698622232334247 4f1b802c ','box/younger.txt',NULL,'c841b0bd6ab160c90d43ab154c8dfb3f8588dd376fc9af9b87a2088710389997');
INSERT INTO "files" VALUES('chest/burials.csv','chest/burials.csv','80 0 1798698643639186566 4f1b802c ','chest/burials.csv',NULL,'ea5c2a821bc84ab6034af173f74c190fc760e179389f7494921fdfa2cd72bb7c');
INSERT INTO "files" VALUES('chest/trial.txt','chest/trial.txt','74 0 1798698643639108018 4f1b802c ','chest/trial.txt',NULL,'b9fb2246010cf2b795150613e560adeb4ebf14ba56ce784dd5ba9ee5cb62c5ac');
INSERT INTO "files" VALUES('chest/volume.txt','chest/volume.txt','363 0 1798698643639015845 4f1b802c ','chest/volume.txt',NULL,'0c5bc98d0de95e8e9ce51b38a157bf67ae74800448b17814365a20e1335b0a19');
INSERT INTO "files" VALUES('chest/will.html','chest/will.html','41 0 1798698643639265323 4f1b802c ','chest/will.html',NULL,'ac572cc2f1db12daf9d9ecc9a277d1bfe713a44fa1a08c46fe5e03867b6b951c');
CREATE TABLE graphs (
    sentence INTEGER PRIMARY KEY REFERENCES sentences ON DELETE CASCADE,
    penman TEXT NOT NULL,
    nodes TEXT NOT NULL
);
INSERT INTO "graphs" VALUES(1,'(p / person :domain (p2 / person :name (n / name :op1 "Silas" :op2 "Crewe") :ARG1-of (b / bear-02 :time (d / date-entity :year 1701)) :ARG1-of (d2 / die-01 :time (d3 / date-entity :year 1760))) :ARG0-of (w / weave-01) :location (c / city :name (n2 / name :op1 "York")))','{"b":[13,17,null],"c":[40,44,3],"d":[13,17,2],"d2":[18,22,null],"d3":[18,22,null],"p":[30,36,null],"p2":[0,11,0],"w":[30,36,null]}');
INSERT INTO "graphs" VALUES(2,'(b / bear-02 :ARG1 (p / person :name (n / name :op1 "Ada" :op2 "Vane")) :location (c / city :name (n2 / name :op1 "Leeds")) :time (d / date-entity :year 1850))','{"b":[13,17,null],"c":[21,26,3],"d":[30,34,0],"p":[0,8,1]}');
INSERT INTO "graphs" VALUES(3,'(s / study-01 :ARG0 (p / person :name (n / name :op1 "Ada" :op2 "Vane")) :ARG2 (p2 / person :name (n2 / name :op1 "Piet" :op2 "Oost") :location (c / city :name (n3 / name :op1 "Antwerp"))))','{"c":[66,73,4],"p":[36,39,1],"p2":[53,62,2],"s":[40,47,null]}');
INSERT INTO "graphs" VALUES(4,'(p / press)','{"p":[4,9,null]}');
INSERT INTO "graphs" VALUES(5,'(s / sell-01 :ARG0 (p / person :name (n / name :op1 "Pieter" :op2 "East")) :ARG1 (c / company :name (n2 / name :op1 "Heron" :op2 "Press")))','{"c":[32,43,1],"p":[11,22,0],"s":[23,27,null]}');
INSERT INTO "graphs" VALUES(6,'(m / miller :domain (p / person :name (n / name :op1 "Tom" :op2 "Birch")) :location (c / city :name (n2 / name :op1 "Ghent")))','{"c":[26,31,1],"m":[16,22,null],"p":[0,9,0]}');
INSERT INTO "graphs" VALUES(7,'(m / marry-01 :ARG1 (p / person :name (n / name :op1 "Tom" :op2 "Birch")) :ARG2 (p2 / person :name (n2 / name :op1 "Zoë" :op2 "Hale")) :location (c / city :name (n3 / name :op1 "Bruges")))','{"c":[30,36,2],"m":[10,17,null],"p":[0,9,0],"p2":[18,26,1]}');
INSERT INTO "graphs" VALUES(8,'(p / person :domain (p2 / person :name (n / name :op1 "Silas" :op2 "Crewe") :ARG1-of (b / bear-02 :time (d / date-entity :year 1890)) :ARG1-of (d2 / die-01 :time (d3 / date-entity :year 1955))) :ARG0-of (p3 / pilot-01) :location (c / city :name (n2 / name :op1 "Dover")))','{"b":[13,17,null],"c":[39,44,3],"d":[13,17,2],"d2":[18,22,null],"d3":[18,22,null],"p":[30,35,null],"p2":[0,11,0],"p3":[30,35,null]}');
INSERT INTO "graphs" VALUES(9,'(r / rain-01 :ARG1 (i / it) :time (d / day :mod (a / all)))','{"a":[10,13,null],"d":[14,17,null],"i":[0,2,null],"r":[3,9,null]}');
INSERT INTO "graphs" VALUES(10,'(f / found-01 :ARG0 (p / person :name (n / name :op1 "Piet" :op2 "Oost")) :ARG1 (c / company :name (n2 / name :op1 "Heron" :op2 "Press")) :location (c2 / city :name (n3 / name :op1 "Antwerp")))','{"c":[42,53,2],"c2":[57,64,3],"f":[30,37,null],"p":[20,29,1]}');
INSERT INTO "graphs" VALUES(11,'(x / person :name (n / name :op1 "Ann" :op2 "Frost"))','{"x":[null,null,0]}');
INSERT INTO "graphs" VALUES(12,'(x / person :name (n / name :op1 "Eli" :op2 "Frost"))','{"x":[null,null,0]}');
INSERT INTO "graphs" VALUES(36,'(d / die-01 :ARG1 (p / person :name (n / name :op1 "Amy" :op2 "Lowe")) :time (d2 / date-entity :year 1871))','{"d":[9,13,null],"d2":[17,21,0],"p":[0,8,1]}');
INSERT INTO "graphs" VALUES(37,'(s / swear-01 :ARG0 (p / person :name (n / name :op1 "John" :op2 "Tarry")))','{"p":[0,10,0],"s":[11,16,null]}');
INSERT INTO "graphs" VALUES(38,'(b / bear-02 :ARG1 (p / person :name (n / name :op1 "John" :op2 "Tarry")) :polarity (a / amr-unknown) :location (c / city :name (n2 / name :op1 "Dublin")))','{"a":[31,35,null],"b":[31,35,null],"c":[39,45,1],"p":[27,30,0]}');
INSERT INTO "graphs" VALUES(39,'(b / bear-02 :ARG1 (p / person :name (n / name :op1 "John" :op2 "Tarry")) :time (n2 / no) :location (c / city :name (n3 / name :op1 "Cork")))','{"b":[61,65,null],"c":[69,73,2],"n2":[51,54,null],"p":[55,56,0]}');
INSERT INTO "graphs" VALUES(40,'(c / city :name (n / name :op1 "Hull") :time (d / date-entity :day 3 :month 5 :year 1901))','{"c":[0,4,3],"d":[6,16,0]}');
INSERT INTO "graphs" VALUES(41,'(p / person :name (n / name :op1 "Nell") :mod (p2 / person :name (n2 / name :op1 "Dear")))','{"p":[23,27,2],"p2":[18,22,null]}');
INSERT INTO "graphs" VALUES(42,'(s / say-01 :ARG0 (p / person :ARG0-of (h / have-org-role-91 :ARG2 (v / vicar))) :ARG1 (b / bear-02 :ARG1 (p2 / person :name (n / name :op1 "Clara" :op2 "Holt")) :location (c / city :name (n2 / name :op1 "Cromer"))))','{"b":[65,69,null],"c":[73,79,6],"h":[34,39,null],"p":[34,39,null],"p2":[50,60,4],"s":[40,44,null],"v":[34,39,null]}');
INSERT INTO "graphs" VALUES(43,'(m / marry-01 :ARG1 (p / person :name (n / name :op1 "Lena" :op2 "Roth")) :ARG2 (p2 / person :name (n2 / name :op1 "Hugo" :op2 "Marsh")) :time (e / ever) :polarity -)','{"e":[83,88,null],"m":[89,96,null],"p":[81,82,1],"p2":[97,107,5]}');
INSERT INTO "graphs" VALUES(44,'(y / you :mod (s / sincere))','{"s":[116,125,null],"y":[110,115,null]}');
INSERT INTO "graphs" VALUES(45,'(p / person :name (n / name :op1 "Lena" :op2 "Roth"))','{"p":[127,136,1]}');
INSERT INTO "graphs" VALUES(46,'(c / city :name (n / name :op1 "Hull") :time (d / date-entity :day 9 :month 5 :year 1901))','{"c":[138,142,14],"d":[144,154,10]}');
INSERT INTO "graphs" VALUES(47,'(p / person :name (n / name :op1 "Nell") :mod (p2 / person :name (n2 / name :op1 "Dear")))','{"p":[161,165,13],"p2":[156,160,null]}');
INSERT INTO "graphs" VALUES(48,'(s / sell-01 :ARG0 (p / person :name (n / name :op1 "Jonas" :op2 "Pell")) :ARG1 (m / mare) :ARG2 (p2 / person :name (n2 / name :op1 "Hugo" :op2 "Marsh")) :time (d / date-entity :year 1901 :month 5 :day 8))','{"d":[198,207,11],"m":[179,183,null],"p":[168,169,12],"p2":[187,197,15],"s":[170,174,null]}');
INSERT INTO "graphs" VALUES(49,'(p / pay-01 :ARG0 (p2 / person :name (n / name :op1 "Hugo" :op2 "Marsh")) :time (a / at-once-01))','{"a":[217,224,null],"p":[212,216,null],"p2":[209,211,15]}');
INSERT INTO "graphs" VALUES(50,'(y / you :mod (s / sincere))','{"s":[233,242,null],"y":[227,232,null]}');
INSERT INTO "graphs" VALUES(51,'(p / person :name (n / name :op1 "Jonas" :op2 "Pell"))','{"p":[244,254,12]}');
INSERT INTO "graphs" VALUES(52,'(c / city :name (n / name :op1 "Hull") :time (d / date-entity :day 20 :month 5 :year 1901))','{"c":[256,260,21],"d":[262,273,18]}');
INSERT INTO "graphs" VALUES(53,'(p / person :name (n / name :op1 "Nell") :mod (p2 / person :name (n2 / name :op1 "Dear")))','{"p":[280,284,20],"p2":[275,279,null]}');
INSERT INTO "graphs" VALUES(54,'(h / hope-01 :ARG0 (p / person :name (n / name :op1 "Martin" :op2 "Quill")) :ARG1 (m / marry-01 :ARG1 p :ARG2 (p2 / person :name (n2 / name :op1 "Clara" :op2 "Holt"))))','{"h":[289,293,null],"m":[297,302,null],"p":[287,288,19],"p2":[303,313,22]}');
INSERT INTO "graphs" VALUES(55,'(k / keep-02 :ARG0 (p / person :name (n / name :op1 "Clara" :op2 "Holt")) :ARG1 (b / bee))','{"b":[325,329,null],"k":[319,324,null],"p":[315,318,25]}');
INSERT INTO "graphs" VALUES(56,'(y / you :mod (s / sincere))','{"s":[338,347,null],"y":[332,337,null]}');
INSERT INTO "graphs" VALUES(57,'(p / person :name (n / name :op1 "Martin" :op2 "Quill"))','{"p":[349,361,19]}');
CREATE TABLE ids (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, suffix TEXT NOT NULL, entity TEXT);
INSERT INTO "ids" VALUES(1,'date-1701','','date-1701');
INSERT INTO "ids" VALUES(2,'date-1760','','date-1760');
INSERT INTO "ids" VALUES(3,'date-1850','','date-1850');
INSERT INTO "ids" VALUES(4,'date-1890','','date-1890');
INSERT INTO "ids" VALUES(5,'date-1955','','date-1955');
INSERT INTO "ids" VALUES(6,'ada-vane','','ada-vane');
INSERT INTO "ids" VALUES(7,'antwerp','','antwerp');
INSERT INTO "ids" VALUES(8,'bruges','','bruges');
INSERT INTO "ids" VALUES(9,'dover','','dover');
INSERT INTO "ids" VALUES(10,'ghent','','ghent');
INSERT INTO "ids" VALUES(11,'heron-press','','heron-press');
INSERT INTO "ids" VALUES(12,'leeds','','leeds');
INSERT INTO "ids" VALUES(13,'piet-oost','','piet-oost');
INSERT INTO "ids" VALUES(14,'#934bfcf636d7a63cfa15c030','','piet-oost');
INSERT INTO "ids" VALUES(15,'silas-crewe.448c8a16','.448c8a16','silas-crewe.448c8a16');
INSERT INTO "ids" VALUES(16,'silas-crewe.a558b617','.a558b617','silas-crewe.a558b617');
INSERT INTO "ids" VALUES(17,'tom-birch','','tom-birch');
INSERT INTO "ids" VALUES(18,'york','','york');
INSERT INTO "ids" VALUES(19,'zoe-hale','','zoe-hale');
INSERT INTO "ids" VALUES(20,'text-miller','','text-miller');
INSERT INTO "ids" VALUES(21,'text-pilot','','text-pilot');
INSERT INTO "ids" VALUES(22,'text-weaver','','text-weaver');
INSERT INTO "ids" VALUES(23,'tom-birch.fc589b8b','.fc589b8b','tom-birch.fc589b8b');
INSERT INTO "ids" VALUES(24,'date-1799','','date-1799');
INSERT INTO "ids" VALUES(25,'date-1801','','date-1801');
INSERT INTO "ids" VALUES(26,'#28cad95cefe8ef6c08600648','',NULL);
INSERT INTO "ids" VALUES(27,'date-1871','','date-1871');
INSERT INTO "ids" VALUES(28,'date-1901-05-03','','date-1901-05-03');
INSERT INTO "ids" VALUES(29,'date-1901-05-08','','date-1901-05-08');
INSERT INTO "ids" VALUES(30,'date-1901-05-09','','date-1901-05-09');
INSERT INTO "ids" VALUES(31,'date-1901-05-20','','date-1901-05-20');
INSERT INTO "ids" VALUES(32,'amy-lowe','','amy-lowe');
INSERT INTO "ids" VALUES(33,'ann-frost','','ann-frost');
INSERT INTO "ids" VALUES(34,'clara-holt','','clara-holt');
INSERT INTO "ids" VALUES(35,'cork','','cork');
INSERT INTO "ids" VALUES(36,'cromer','','cromer');
INSERT INTO "ids" VALUES(37,'dublin','','dublin');
INSERT INTO "ids" VALUES(38,'eli-frost','','eli-frost');
INSERT INTO "ids" VALUES(39,'hugo-marsh','','hugo-marsh');
INSERT INTO "ids" VALUES(40,'hull','','hull');
INSERT INTO "ids" VALUES(41,'#3c5d29e24ab48beaaf59c594','',NULL);
INSERT INTO "ids" VALUES(42,'john-tarry','','john-tarry');
INSERT INTO "ids" VALUES(43,'jonas-pell','','jonas-pell');
INSERT INTO "ids" VALUES(44,'lena-roth','','lena-roth');
INSERT INTO "ids" VALUES(45,'#b3d38bcae16748517dbac881','',NULL);
INSERT INTO "ids" VALUES(46,'martin-quill','','martin-quill');
INSERT INTO "ids" VALUES(47,'nell.800d6af0','.800d6af0','nell.800d6af0');
INSERT INTO "ids" VALUES(48,'nell.23c2a76b','.23c2a76b','nell.23c2a76b');
INSERT INTO "ids" VALUES(49,'text-cooper','','text-cooper');
INSERT INTO "ids" VALUES(50,'#7339abf41fc14f10cc4fb93f','',NULL);
INSERT INTO "ids" VALUES(51,'questioner.00ff3d66','.00ff3d66','questioner.00ff3d66');
INSERT INTO "ids" VALUES(52,'vicar.0af7c69a','.0af7c69a','vicar.0af7c69a');
INSERT INTO "ids" VALUES(53,'text-dealer','','text-dealer');
CREATE TABLE mentions (
    sentence INTEGER NOT NULL REFERENCES sentences ON DELETE CASCADE,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    referent INTEGER NOT NULL,
    form TEXT NOT NULL,
    PRIMARY KEY (sentence, start, end, referent)
) WITHOUT ROWID;
INSERT INTO "mentions" VALUES(1,0,11,1,'name');
INSERT INTO "mentions" VALUES(1,13,17,2,'value');
INSERT INTO "mentions" VALUES(1,18,22,3,'value');
INSERT INTO "mentions" VALUES(1,30,36,5,'value');
INSERT INTO "mentions" VALUES(1,40,44,4,'name');
INSERT INTO "mentions" VALUES(2,0,8,7,'name');
INSERT INTO "mentions" VALUES(2,21,26,9,'name');
INSERT INTO "mentions" VALUES(2,30,34,6,'value');
INSERT INTO "mentions" VALUES(3,36,39,7,'pronoun');
INSERT INTO "mentions" VALUES(3,53,62,8,'name');
INSERT INTO "mentions" VALUES(3,53,73,11,'name');
INSERT INTO "mentions" VALUES(3,58,73,12,'name');
INSERT INTO "mentions" VALUES(3,66,73,10,'name');
INSERT INTO "mentions" VALUES(5,11,22,13,'name');
INSERT INTO "mentions" VALUES(5,32,43,14,'name');
INSERT INTO "mentions" VALUES(6,0,9,15,'name');
INSERT INTO "mentions" VALUES(6,16,22,17,'value');
INSERT INTO "mentions" VALUES(6,26,31,16,'name');
INSERT INTO "mentions" VALUES(7,0,9,18,'name');
INSERT INTO "mentions" VALUES(7,18,26,19,'name');
INSERT INTO "mentions" VALUES(7,18,36,21,'name');
INSERT INTO "mentions" VALUES(7,22,36,22,'name');
INSERT INTO "mentions" VALUES(7,30,36,20,'name');
INSERT INTO "mentions" VALUES(8,0,11,23,'name');
INSERT INTO "mentions" VALUES(8,13,17,24,'value');
INSERT INTO "mentions" VALUES(8,18,22,25,'value');
INSERT INTO "mentions" VALUES(8,30,35,27,'value');
INSERT INTO "mentions" VALUES(8,39,44,26,'name');
INSERT INTO "mentions" VALUES(10,20,29,29,'name');
INSERT INTO "mentions" VALUES(10,42,53,30,'name');
INSERT INTO "mentions" VALUES(10,42,64,32,'name');
INSERT INTO "mentions" VALUES(10,48,64,33,'name');
INSERT INTO "mentions" VALUES(10,57,64,31,'name');
INSERT INTO "mentions" VALUES(11,6,15,34,'name');
INSERT INTO "mentions" VALUES(11,23,27,35,'value');
INSERT INTO "mentions" VALUES(11,36,42,36,'value');
INSERT INTO "mentions" VALUES(12,6,15,37,'name');
INSERT INTO "mentions" VALUES(12,23,27,38,'value');
INSERT INTO "mentions" VALUES(12,36,42,39,'value');
INSERT INTO "mentions" VALUES(36,0,8,74,'name');
INSERT INTO "mentions" VALUES(36,17,21,73,'value');
INSERT INTO "mentions" VALUES(37,0,10,75,'name');
INSERT INTO "mentions" VALUES(38,27,30,75,'pronoun');
INSERT INTO "mentions" VALUES(38,39,45,76,'name');
INSERT INTO "mentions" VALUES(39,55,56,75,'pronoun');
INSERT INTO "mentions" VALUES(39,69,73,77,'name');
INSERT INTO "mentions" VALUES(40,0,4,82,'name');
INSERT INTO "mentions" VALUES(40,6,16,79,'value');
INSERT INTO "mentions" VALUES(41,18,27,87,'name');
INSERT INTO "mentions" VALUES(41,23,27,81,'name');
INSERT INTO "mentions" VALUES(42,34,39,86,'description');
INSERT INTO "mentions" VALUES(42,50,60,83,'name');
INSERT INTO "mentions" VALUES(42,73,79,85,'name');
INSERT INTO "mentions" VALUES(43,81,82,80,'pronoun');
INSERT INTO "mentions" VALUES(43,97,107,84,'name');
INSERT INTO "mentions" VALUES(44,110,115,88,'name');
INSERT INTO "mentions" VALUES(45,127,136,80,'name');
INSERT INTO "mentions" VALUES(46,138,142,93,'name');
INSERT INTO "mentions" VALUES(46,144,154,89,'value');
INSERT INTO "mentions" VALUES(47,156,165,95,'name');
INSERT INTO "mentions" VALUES(47,161,165,92,'name');
INSERT INTO "mentions" VALUES(48,168,169,91,'pronoun');
INSERT INTO "mentions" VALUES(48,187,197,94,'name');
INSERT INTO "mentions" VALUES(48,198,207,90,'value');
INSERT INTO "mentions" VALUES(49,209,211,94,'pronoun');
INSERT INTO "mentions" VALUES(50,227,232,96,'name');
INSERT INTO "mentions" VALUES(51,244,254,91,'name');
INSERT INTO "mentions" VALUES(52,256,260,100,'name');
INSERT INTO "mentions" VALUES(52,262,273,97,'value');
INSERT INTO "mentions" VALUES(53,275,284,102,'name');
INSERT INTO "mentions" VALUES(53,280,284,99,'name');
INSERT INTO "mentions" VALUES(54,287,288,98,'pronoun');
INSERT INTO "mentions" VALUES(54,303,313,101,'name');
INSERT INTO "mentions" VALUES(55,315,318,104,'pronoun');
INSERT INTO "mentions" VALUES(56,332,337,103,'name');
INSERT INTO "mentions" VALUES(57,349,361,98,'name');
CREATE TABLE meta (key TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
INSERT INTO "meta" VALUES('entries from 38fa8e90d739744755bb7aa3928b6f3579afe313d0ef471e1f10d4c414bad1ed',1);
INSERT INTO "meta" VALUES('home','/archive');
INSERT INTO "meta" VALUES('identity','a853788d1e264a5cb63dd2db36ccdf9d');
INSERT INTO "meta" VALUES('revision',66);
CREATE TABLE names (
    key TEXT NOT NULL,
    entity TEXT NOT NULL REFERENCES entities ON DELETE CASCADE,
    is_short INTEGER NOT NULL,
    PRIMARY KEY (key, entity)
) WITHOUT ROWID;
INSERT INTO "names" VALUES('1701','date-1701',0);
INSERT INTO "names" VALUES('1760','date-1760',0);
INSERT INTO "names" VALUES('1799','date-1799',0);
INSERT INTO "names" VALUES('1801','date-1801',0);
INSERT INTO "names" VALUES('1850','date-1850',0);
INSERT INTO "names" VALUES('1871','date-1871',0);
INSERT INTO "names" VALUES('1890','date-1890',0);
INSERT INTO "names" VALUES('1901 05 03','date-1901-05-03',0);
INSERT INTO "names" VALUES('1901 05 08','date-1901-05-08',0);
INSERT INTO "names" VALUES('1901 05 09','date-1901-05-09',0);
INSERT INTO "names" VALUES('1901 05 20','date-1901-05-20',0);
INSERT INTO "names" VALUES('1955','date-1955',0);
INSERT INTO "names" VALUES('20 may 1901','date-1901-05-20',0);
INSERT INTO "names" VALUES('3 may 1901','date-1901-05-03',0);
INSERT INTO "names" VALUES('9 may 1901','date-1901-05-09',0);
INSERT INTO "names" VALUES('ada vane','ada-vane',0);
INSERT INTO "names" VALUES('amy lowe','amy-lowe',0);
INSERT INTO "names" VALUES('ann frost','ann-frost',0);
INSERT INTO "names" VALUES('antwerp','antwerp',0);
INSERT INTO "names" VALUES('bruges','bruges',0);
INSERT INTO "names" VALUES('clara holt','clara-holt',0);
INSERT INTO "names" VALUES('cooper','text-cooper',0);
INSERT INTO "names" VALUES('cork','cork',0);
INSERT INTO "names" VALUES('cromer','cromer',0);
INSERT INTO "names" VALUES('dealer','text-dealer',0);
INSERT INTO "names" VALUES('dover','dover',0);
INSERT INTO "names" VALUES('dublin','dublin',0);
INSERT INTO "names" VALUES('eli frost','eli-frost',0);
INSERT INTO "names" VALUES('ghent','ghent',0);
INSERT INTO "names" VALUES('heron press','heron-press',0);
INSERT INTO "names" VALUES('hugo marsh','hugo-marsh',0);
INSERT INTO "names" VALUES('hull','hull',0);
INSERT INTO "names" VALUES('john tarry','john-tarry',0);
INSERT INTO "names" VALUES('jonas pell','jonas-pell',0);
INSERT INTO "names" VALUES('leeds','leeds',0);
INSERT INTO "names" VALUES('lena roth','lena-roth',0);
INSERT INTO "names" VALUES('martin quill','martin-quill',0);
INSERT INTO "names" VALUES('miller','text-miller',0);
INSERT INTO "names" VALUES('nell','nell.23c2a76b',0);
INSERT INTO "names" VALUES('nell','nell.800d6af0',0);
INSERT INTO "names" VALUES('piet oost','piet-oost',0);
INSERT INTO "names" VALUES('pieter east','piet-oost',0);
INSERT INTO "names" VALUES('pilot','text-pilot',0);
INSERT INTO "names" VALUES('silas crewe','silas-crewe.448c8a16',0);
INSERT INTO "names" VALUES('silas crewe','silas-crewe.a558b617',0);
INSERT INTO "names" VALUES('tom birch','tom-birch',0);
INSERT INTO "names" VALUES('tom birch','tom-birch.fc589b8b',0);
INSERT INTO "names" VALUES('weaver','text-weaver',0);
INSERT INTO "names" VALUES('york','york',0);
INSERT INTO "names" VALUES('zoe hale','zoe-hale',0);
CREATE TABLE pages (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    start INTEGER NOT NULL,
    number INTEGER NOT NULL,
    PRIMARY KEY (document, start, number)
) WITHOUT ROWID;
INSERT INTO "pages" VALUES(7,0,1);
INSERT INTO "pages" VALUES(7,20,2);
CREATE TABLE passage_words (passage INTEGER PRIMARY KEY REFERENCES passages ON DELETE CASCADE, words BLOB NOT NULL);
INSERT INTO "passage_words" VALUES(1,X'A45535ECB240498904856FC6141232E700AC121B43BEB7E8916F50834E8EEC5FB31F91B30000000000000000');
INSERT INTO "passage_words" VALUES(2,X'6887708DB552A3E000AC121BA23BE3444E8EEC5FCFA4FD4C4E8EEC5FEA0643C7637B0A392D87C8FB0EE29098E8A59F42442BF0524E8EEC5FAC4BF97B0000000000000000');
INSERT INTO "passage_words" VALUES(3,X'E66D453CBD7CC47D11F143D72AE6D33799DDD298E66D453CA94B827CBD7CC47D00000000E66D453CBD7CC47D00000000');
INSERT INTO "passage_words" VALUES(4,X'1373DF7D8906323900AC121B43BEB7E8165D36074E8EEC5F6B79A8F10000000000000000');
INSERT INTO "passage_words" VALUES(5,X'1373DF7D8906323931AA085A2BD69A799B1053624E8EEC5F2B79B8A10000000000000000');
INSERT INTO "passage_words" VALUES(6,X'A45535ECB2404989E649F66B5298EBB600AC121B43BEB7E8525F1E8D4E8EEC5FD55A283F0000000000000000');
INSERT INTO "passage_words" VALUES(7,X'34778EA2AD8A52B7DD71183BF43917F8E8A59F42442BF05276DB8E50E66D453CA94B827CBD7CC47D4E8EEC5FAC4BF97B0000000043BEB7E886FDCC8C00000000');
INSERT INTO "passage_words" VALUES(8,X'067E235E737220E7EA0E9701A23BE34439C233CD66431A7E916F50830000000000000000');
INSERT INTO "passage_words" VALUES(9,X'067E235E8E2D7B4CEA0E9701A23BE3447FB6761966431A7E3C3CF5B50000000000000000');
INSERT INTO "passage_words" VALUES(16,X'13B46952A1788892A06526744E8EEC5FFE5472820000000000000000');
INSERT INTO "passage_words" VALUES(17,X'96E97A31C25FF837112E307A27AE00F551C061B916786B66A23BE3444E8EEC5F2D1242DD43BEB7E81F28AA6771366CE600AC121BA23BE3444E8EEC5F48A8358C0000000000000000');
INSERT INTO "passage_words" VALUES(18,X'93A3A0009B8ED26D7B02C6F70EA8F1CC75FCF1193F5FED39E66D453C7465E27ED6043BEF8C9D53A89659E907631D7D0200AC121BA23BE3444E8EEC5F2C5F7B3971366CE610A2251A31AA085AE22B5D7AE6AB1434B421BB984BB1BF9F8B8963DF8E6EC3AB0000000000000000');
INSERT INTO "passage_words" VALUES(19,X'93A3A0008567078D7B02C6F70EA8F1CC75FCF1193F5FED3971366CE699DDD298E66D453C76DFCC81C4D287D7E22B5D7AE6AB1434523A83F8876625D138AB8EFD3CFD576AC4230F93B421BB984BB1BF9F81539FF7937F2B89000000000EA8F1CC00000000');
INSERT INTO "passage_words" VALUES(20,X'93A3A0002276708A7B02C6F70EA8F1CC75FCF1193F5FED3971366CE6CC60BA8EC4D287D731AA085A9659E907631D7D02637B0A390B48F0CB69CC4091B421BB984BB1BF9FF0D7012DBB973B940000000000000000');
CREATE TABLE passages (
    id INTEGER PRIMARY KEY,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    start INTEGER NOT NULL,
    text TEXT NOT NULL,
    context TEXT NOT NULL,
    vector BLOB NOT NULL,
    segment INTEGER NOT NULL
);
INSERT INTO "passages" VALUES(1,1,0,'Silas Crewe (1701–1760) was a weaver in York.','',X'1AABAA251E2FA71373AE7020D3A0F8A01DB06C96212AF01E21A4FF2500AC582C60270B2E4525F625282057969EA492260B311C21642A2BA62D20D52195A22728F727DFA20F21BB2EC630DD2B509A4CAAB4A6FD2C6B29EE1788AA0CA733A15EA81629632319AA15A83A2DC9A8A42111A3832C6F266CA9D2A7F0ACA0ACC3AD1924BB2283A9F41640ACE41F00ACC22B72A5D596309065A908A680294799B0276624A4ACFF2CFE2A362C40A3DE25C3ACB42EEFA58822A9AA07A76AAE1F264C289624AEAC862CA1A4B61B0D27D0AC0AA9A32A17A21F25C3A1E221ACA487A70F2D091C06AA302B1124AEAAF5A80C2A3927852A3E9EB02FF2A8C329A7AD27259D2B008012AB91A20594822C28A44B911525732835A0DCAC269F7AAF3A2154A5D41F3AA69F2967A4CB28B7A911AC78A61EAA4DA187A8CAA7D8A5D3A45D95D9250A29012CA22B012D8624E31D0AAD8BAD38A415A2B321002D04A80128A1A268A717A8B8288E2AEA280429F82DF31646ADA1A9D2271CA40D296B96BF29721F8529652C832540206FAE111F3EAA72AC742D04AB291E3327172374AC3C28BBA1EC2B2FAD63A565ACB51F7FA759A9BAA4D0A92F2FA6A20128AD2C852431AF67AFD8A618A7000097A18728212C0CADD9AEFB9E5FA3A5A867AD842BD327F62A6B219E272AA4AB244B9B2CA7722B3529AA2ABE22BFACDEA069A4D4A65EA75D286DAC1BA47F29729BCD2A981A1A2B572D5D2C5B29F82DE7AA51A4FC290B2AA32F5CA120AC93AB90A8C6AF0D2B70AD3030C62467AC6EA2E9AB02A94CA8E92798A48EAB91A806A6712C9E29161FC2AD07A9C4AE852A719008A1CC2CCEA2FEAA99A8662AE4A625AA80A5062ED0A96628192BBA1F7EA82B252530CFA86228B11A63A3E7A040AB932C00803DAA562695ABC322C6A5FBA446ADB41A0C196A2F6EACD1AC2B9320AAFF2A8EAEF4AA3EADB4A6682398A55B2CE4A1E82A98A4E429032B04144F214026D098142D3EA75322D3ACF99EA1AA0B25BC2CE3A95C201C232D2AC92071306E29BC2B13AC6529722796A54926BE2ECC2597AAD8A885A877A74823C1A9FD9C95A51DA4F7AA',0);
INSERT INTO "passages" VALUES(2,2,0,'Ada Vane was born in Leeds in 1850. She studied with Piet Oost in Antwerp.','',X'1A2534A4CA28842CA1A6512AA3A8B724EBA932ADE52CBDA6F8AB4FACEFA91D2E729B511E742C00AB05AD6BA74E26BA16D626EC2CB52BFEAA5C22352C3FAB44A441286E2803241422512D712DB8A911A277A68EA6C1A718ACAE9F72AA1BA511141CA91126B9AA652B2B2483AFE69E012D3029882D7C17F1ACB324DE15BCAC8FA777ABAC26C29A19A8F52A81AD3D2D60A13CAE45A3462DD72F1128389E9BA7922ABD22980EBD28311B5E9B2325DEA77BA0FFAC1BADE5A829B081B1C9289229E9A10E294B2E4A20DE2684AC9A29E8AB302E64AEBA2834AC4AA44426F31C2C2E8AAAC7A66E279928BDA3BAAE4F2A82A01D2EE020D727FBAD5828F42023AB7D2C000057AB8C9AD82C0528142C4F123927EF230A2BD3AB142A59AB83273BB100AB9F28811F8426BB28C2280D28A49E26ABF2A761ADF0A4B42C8EAA672CFD2983A533A9E9266C157595062D2FAC96B047A9EEA7DD24F124E12D0128DEAC2D1C5E1D3628052C912643A9632318AF3529C22C75A0B4A6D324162BA49EED272B26162AE4A4A6A317AD5AA410A7B7280D29D29A2429241B7C2035AF2430CD2AF225FB25CCA5B2ACDD2E0927012BAC2130AEFAACAC2135ABD62AE025502B11ADCAA786AC008042A9D49962A305AA85A650AA3E26EC28F8267A1A66A6E4AB63291C20ACA4162BF02B202BA624D22863AA9F2967A0EDA5F62104A2059C4CA9C9AC5C0E5D26982828A51518CCA0F42E5D2C7822D2A6AD1E04AB1F240BACAA29BB2D2FA122286B207628B1A96328BB24D52899292F2CC1A5A92EAAA8AE25B5269F9AD51E3421202A97A9DAA992A807AC22ADD9A8A027AE2970234C281AAD9BA5922ACB13C41FB69516B0B5A32022662C4AA853A72FA68129002C2C23A0242F1134A905AE411D0080DEA61928F4A88A2A1F1D3427D79C322B87ACAD29F6AEBCA5ACA75DAB542CF7A6492C34A4F29EDD25712921238F2D601717A7E9AC7A2CD7A73D1581AD6BADAD2A029D6DA9A52ADDA65F205A2B6BA8659862AE24213B1EB6A1582E342AA52301AC9521D027ECAB69A0662C54A20F1AC51C339E90AE209B1F9B10A8962B76288713',0);
INSERT INTO "passages" VALUES(3,3,0,'The press

Pieter East sold the Heron Press.','The press',X'81A8ED2DEDA7730FA1AAB228502B02AC26189829F42BB2A7A5A8C5A606293DA8CC9B18AE8D26F3A66DAE9E24BF297527961CF228BBAC24237B2D28AE9016C1ACFC1D8A9C3427E6216C1C61A00F22DD19332BE4AA0BA8A8A244A4262C14A0202F752B88210FAA58AC4AAC5FAC7E2CC8255414BE260128F8087AA0A4A4C8B0762C68221EA3DEA80A1B6DA32BAA5A2D35AC811703AD09A855A6142C34ACFEAC6D0EE0298BA4D0A8C5A9A1ACB41DC02A53A94727FFAD902469AD16ADD0254C24CC29DCA5062DDFA3392D7D29992CAE2828AB75A8F0A9C4ADFD2B6F9BED9E24AED72A0FA68629D628BCAD4AA78D268AA8F3A59E24C42639AF68A591AE312B51220080112747A7A32DFB996F2C68293E9B16262DA2299D522507B05CA7E8AA262010254F214E2FAA2513A80CAB912012237C9E671E0824012D7AAC9C29E32AD32700AA3FA8CCA6C2ADB3A8F2A633B12828BEA532296E2AB922C12C0BAA3C2C29B02C27352C87A8372827A460A51128BAA33EA1792480A8A72800A58428752A3D17562D9029ACA254A601AE43A7CAA977A1629F59269DA986A02B26A7A9882A322CD22A65A6D8276CA4C32CD12BD4A6EEA2A5AA8B2D64A185AFAE2545A25CAC01A90000D1AAB31227AE7F2AF128BE260EAC03ABEB20562C54ABFBA7C02C77196DADD62A9C2DE2A7D69EAE24812C94A7562CF52C2D26EB28FA2319242FA91CA38DAB652688AAA1273CA9B21BBA28D1A604287A2C4929EA27202DF22C1E1FB7A8E6A0AFA11225DE27F6A9442C7D2A91275AA66D2830AA36AB2323F21DF2A5282DE0AA7E144B296D2D692D83AB6AA6A9AD0D222F8F302B35A91AA8DE30C4A9DC2B0814109C9628B024C7A0052D042A972AA228C9A88E9DE3A6D02A36982729E324532F00805FAA192A7C29019D772A3CA647250B2AB128132BF4AC8BA8E0202C202B2852ABAB20CCAAB7AC41AE702D00272E31441FDAAB73A6DF28C3A84613592035A23329D0207726F79CC59B8626FC2CDBA57F28CFACE5AAE6A8C5258F26272A1825F428BBA802ADA8A99C294D2F5F21A2AA182109AE331D7225862B292C53A9B5AD122E',0);
INSERT INTO "passages" VALUES(4,4,0,'Tom Birch was a miller in Ghent.','',X'0CA933A665A709AA13A7902B2B9C9AA57B194CA57A27D019E18ED59A9BADA5A434A4832D851FE42804ADFC2B36A7732ABA2E07A24E9294AC1D2AB22B832402A4C7AC6E20AF20EAA9E92982A6EE1DF42024AB572EC028C82993A2CEA7D2A053ABF999BCA268253FAD562941AD06A1932B80AB2CA2A529BC2CCEABFE2A29ABE52CDB23DD2E02B1D69DB7ACD1AC9B292CAF8D271EA8AF257CAA0EA460287526AB9AA011112CF3A91726AF297BA37C28A3261EA4E09BD32516A38AA9032777ACB124D126B22E51A8BE2CA79F56291E2DEF25F9A1679CAEAE8C2D2821A9A3AD2B202BB4AD521C4B2E6AAB6F29FEAD52AA58A67DA83E25E3AA812823A4252CA0250080D02043ABB82B0B287C2B6FA97CA8DBAB422A6AA092AC50A6D71B77B0A590ED2CAAA9A5A4F92AFD1B0D24AB28C8A731172BA56E0DD62BB8AD0098A42965A3F320D5A86D279329F59D862150AEC22C482833A0D02C7B296026722A7628A02AC02CC72A2CA8A91EBE29A5224A2BA723CB2CAE2CAE2F172D4F2D05A9F7279BA15428BE940BA65AAFB4AE6CAC98A5562569ACB3260CAE9B9B78A0ACAA702A0FB0889CE1A73EA1D61D292A21A260A8542721A6849DF42B23235BA9132A0BAC86A7000019A1ABAB292AB3A46C296EAA31AD5629F52091AB542A2C2A3D89932B5EACAE270A28212942A68B25712CB0185AAA771921A9AC9714A32E2476A0B0A90AAAA12C888AB9ACDFAA852CA62D77A64C1B99272017A2A1C9A5D02E901CD89F95AC74A16AA52B1EE0A903283D285E2644AD73A8A92822AC73257E2B51AB312C6EABD3A5332C2CAC8BB05F2A32A198AA90A731AB742A872C1F2D26A9E52C35ADB224FDA985A9CBA52C22D726CD21311EC527EF99C2A8C71DED2380A97924B3259024008085B0A92C7CAE5A234FABEF21482DEE2CA81E5429C2A6892C18AC3E2382A7A4299BAC8FACE99EB22DF12DD3282D2C02996B99F8AB5D2D472DC226E42A6FAD772C3DACCA1CDB2A6C241FA9BA284D2179A35AAE1BA1F2A48A1E0F2A9C273C2B902F5A2E5CA9412640A8582B67AB1BAC15AB992070A78A2A6FA7DBA456A941295098',0);
INSERT INTO "passages" VALUES(5,5,0,'Tom Birch married Zoë Hale in Bruges.','',X'1FADD1AC399FC8A62DA8AA2B62A48AA90A282920672873A03E94B4A9EAA47C1C87AB72197421662EC5ADAB2601AADB2D2D2C3A285D2EA0AA49A99C1F6D2A229D5AA8BB2673A45A2854271EACB92341A6E6AD1AA8912AE71C34AAD6A9422374AC9E1E82A91DA9F5AC35A0EFABCA9FE42B2D24472BBCA0C31DF1A41724FD9552A4CE13902CEEAC372AD3AB17AB439A550D54A6CC28CFA40D23C92C3625962B5FA96CAC51A042195C19C82A42A504AC1D209A1D292ABAA88724E5ADFD1ED4AD0C279E10772D0DAC982675A7CD2DE12A6CA9272816260B245C2B782024A9F21985945DAA3F25652CA794FE2C8E9B9BADD3AAE8A938285C1EE2ABD3AD7894D6AC008090214FA1A5A80D2E0E1E212B45B09A1E6729AFADF3A887AB1C2366B14B11442C8AAA2D2A55228B27442CB62B5EAA4C2779ADD8A8012FFEA460243F298992A424852B9BA79B2CA92859A3EEAC0095A12A629E75A1E52C452AB7AF53A5FD27369B4F310DA8481C181AB7A8BA2AFE28D52AD010F4A62D27FE29BDA65A26932DFC90DCA8A4A96C2619A013AB2F246029DBAC5D2400AE1AAC52AEA7287EAC62AB1A2D289F542B7D2E5A9E90A389AC602B2B21BCA64024B2248E1DE22C8FB2BE24008047A931A92DA792A2632C8A205F29FA824F9D32A8A4291DA4129DC5A0EC213526CC28ECAF33295EA35C237AAAF428012E5A28C3264726052E1F9C80A636A05D24B1AB2D2128242B2C332024268DA35BACD22BFAABEBABFD2CE2A91DA44E256A2626A2F927D224AA2141A9792E15AA11B0CBA0102ABC1A602CD9AA47286CABD62A0E2893ABAAA959A93812B6A49BA22F21CE2B3A28DA2C5EA8A225F7AD61229DABAFAAEF29702483293AA5D9A593ABD41B6498F21E2FA709AD6E2B25A587A5008025ADE22449A59FAD94A64D2E762C0B2BCCA2BA2C42ADEF241326122196A6139F7424CB25B504142C0C2C52209DA1EE2CD8290E2DE1295A9E772D1611D326B59581A88226022B78248525E32DCFA9242F9EABAC1FABA7832158A9659D812CB72D132B6F2D391F4BA054296DAC48AFB99F8C291CA95B2DC129222481AEB6291AA7',0);
INSERT INTO "passages" VALUES(6,6,0,'Silas Crewe (1890–1955) was a pilot in Dover.','',X'C9A8C5237B2836AD26A9A62286A766298DAF702967274921A8264427CFA8F39F471D47289C26AB2530ABA6297C106E283D2C622A3D2E05A2BFA49E1FCFA8D82B9A2900AA6A1CDF28EB2F4E2351A551AC08AC50A6382C861BD9AAB725E02AD2AB4B2D512AE723BF28962EC0AB412431A9CB24562DFDAD90AC21AF3BA8C2AC172A76989727F1A734AE2D27C4AA5A1B64A44FA35CA5722CCD207C2A8E2B922CD5A7BCAB96A48DA5732DD224B5AAB3A8D12AA326B2083FACE5A94EAD9626639E71265FA7A92C899911989A2ABDA808AC5129381FCF29C72B32A6AE2ABDAD462C3FA619A17524022213A42CA06A2929278B9F0AA17B25AE9DF72CFDABD627C12E008081A8F5A788A4932B912297287CA9972C2123AFAC55A9E3ADB528C4A9D9A6F228CB26DFA9C118E2ACB6A61BAEE3A673219A2979A8F4A8D419F92C8929FDA1CC2796A499248E9B0D2CB6ADFBA634A8119D2AA64C2A2DA6799F57ABE5AB75A4AD9C932E5324B027A39440A589ADDAA13F23991C2E2D53A91125DFAA352C85257A2B412BF5AB94A486AC58AFC82D44A96925A2A5AEAC12AB5D27E725E2A52BAC261E47A8559D23AC13A367AA18A4502856249B2AEE2859228BAE5AAAA9A7FBA9000060AB8E2C6326F0AB47AB11298A29A9A813A9B829ED9DB025F5A9F321F3A80226E8AC081D582F9E2A452C1028C6A99F24D6A73AA54084202FF7AC8AAA9F85DCA326283D228A2CB42FB92DCA2D1C2242A81EA58121FE9C9D251E2942AFFFAD3CA897B0852FB8ACA42C77102E9CD328F3A00DADB320562E2816EDACBAA6F1A8152D2F1D119E60AC3E2C2FB0273064A407A6C82DB6244DA94DABC425D6A8F7A9151C202AA9AC142D242CCCAC6924D21ED62E84A5C59CA9268BA8B0282A9C022B0080B09E5D2823AA8629DD13E8A452A3FF9F2FA6ED2761AC33A87D2003A7C72A1CA6ECAC44ADB7A4C323B82163234422262A9127012D7F2E6F9978A15BA815A75C2E84A9102498AB0EACAF22AA29599D949003A323307BA4A9A2FF2FE22BB72AB9A8D22606A8AAA0152A352B892DA4ABDFA119AA6CA0C128BEA9BCA63D2934A562AD',0);
INSERT INTO "passages" VALUES(7,7,0,'It rained all day.

Piet Oost founded the Heron Press in Antwerp.','A diary',X'16A80C2F70293F28DAA64DA8FB2347AA041DC7AB60A36AA9C4A72DA63DA8C2A433A561A9242F8BACD0AE1820532EE02756A8FC2BCDA3BDA9C4205EAD7FA8B3A8A629B4A88DA46727F62F96AB35A72F271824E3A8162023A9C8AA9E270A25E82BB7A8132C65A587AC90A63AAFE824B62B4123CE2B872360ACA0A4AE9F5BB0092DDB2BAB249EAC082A8D28E0AA6EA432A153A8AAA11DA98C28D11E229930AA3026112A6E26B59C892AB0AD01A0972BA3A9492C5CACDBA439B0B6ADF4A6031EF89C13A69D2810A93E2C822CF029C5AB1A26E82796AC53ADDBA982291A2487A68C135A2946A925A038A927AE27A4FDA5252C041F2426B4AB182101AD372D22290080912AF223E82E642D3F30432CD6A6942481A530B00E2A1FAC6AA65CA54E2C1FA77C9B8829A62659AF34AD33A5E1A703A3592AAB26192CA6AC88A2AE2AFC29BBAD312A8F9D5B24D4285DA3A7B031269CA60E9ED8A40B2B079BA2964C2356ACFE2A2428EDA6AE2A0C98BBAB6CA134A2A92AA62942A88827321F2B283C2733292795FA252F2A14AD8DA48527F4295D9871A41C2482A9B1AA312E9123831544A99E29EAA684A724225E240D18B8A93F29079F3027302DE8ADDD29CB261DAABDA9000060A09E2554A6A39EC02928AA3AAB0B2B8D18EF2CB3AE74AAE02AFBA4F4AB692DA82A99A92AA4F428D2A818A96D236B2BAA2A652A332A16AB49AC3BA632ABED2750A1FC290DA84C2F95305CA1C6A1DD281EAD8DA81A2719274427072161A8A92956A75F18C6AB8DA5F52B922D8B1D77A1391DE99CB3A8E91FC2257D2BCDA86A2D7F24EEA930A9E22705AD44AB159F9DA10A29569CEF1F182D2822DA11D7ADD19D9AAE1BA1B1A0FD2C572853A77D2B8FA95414412D4A24E62386AAF92BE72C008028A842A9A9A4C32C302AD8AC9A2E6A2A7E21932A90B053A443A1201F352D2BAA952ADAAC12AE1BA1972D9F26622D50A7C4A168A072287EA793286928B4A5822B00AB17A6ACA75E228E266B27C99F771E1AADC32BE1282CA1EE1B5A2D2F9F7A212624CA1A2BAD1E2A0732D22745225FA9A3A7E2A215285BA0172CFE9A939CEB28',0);
INSERT INTO "passages" VALUES(8,8,0,'Name: Ann Frost; Born: 1801; Trade: weaver','',X'1FAEC62A51A9572866AA612C7B307228E0A847A106299FAE24A8B3A40DAD272DD724AB2C99A82CAD7DAF4F2306AABF80B62DFB150D27FE246B9EC7AE60A8992801A05B2B7FA2C02A0FA91A2A22A077A9302931A62BAC8C1F84A3C6AB94267E261920A32C5CB1FCA867A80022C4279929B7248EA4BB9427A89025B4A80AAC57A0C6262EA9BEA1BFA49FA972AD09271C244AA693280914D8A75C2695A0B62B6F2A9EA30D9584AC2F21821F132CC4A92F2E6AA4959FB4AD32AAC324C127EFA9CD297020DA24A5ACE9321C248BA543A8362C31AD3D9DA1A90A28789E109C24A9492B9DB0382A1F17ED1AF9A9C825EA299B2BAE28892D26AD732A76AEE8AAAF220080F6A6042C5B2A8D2F229C109BF51FC0A615ADB3A964AC1DAA0BA6E3A28824661B79A6CC24D4285A208426A02A73AF74210E175BA41C2896ACF79FEF29442D912B5F256128E32AA3A8CEADF6AE2FA98123A4A9AC2B62A98E2CC9A9F5A55B296A2A822B5E256CA0678C609E5CA058A80BA6B8A6361847A715A45B277C2054A8362B8EA77DAEB29ABAAC7815968C10A6A3249B2CB92AE0A8F52B7A27D52E6FADD1A82FAC4929BA95F81892A48DAA46AAA7ACEF23DB2E6BA36D1E2F2690A543AB0000C2A05CA01424452804A530A9A021F92C3BA25A29392AC21DC12C70A44A29CA281B2F4328AE2C87214C28DC208FB0EFAE5BA4DD1DA1235E2837AB46295E9E319B041EC02943A89B2D052855257A2A78238D2040279325693170A6FAAD860F102AC52B07228F9E802E21A649AD1A252625842938AB572B362779A48F2C22207C248126D79F72AB5FA8DCA472A4C82A67AC3DA191A483AB50A116A49E2A43156D29E0A77EA4018E0A2D8E2C079FA726C32C452B15AB31A4F2A7901F35AEA5A600802CA92A976FB00D999229D128C4AA30A6E223712D8DA76296E8A4AFA3292F3FAA6AAA272658A74325B2241B293B2C822ADDA430A9E1213E26A728272C88AB533109A816A044ACB722EEA807A19D0CD4A5E925F02A542CAC81DF2A3F29DE29BCAF7110ACAA8125BAA4302C2B280FA47926A91177A9CE1CC9A78B20D5AA741E6F19',0);
INSERT INTO "passages" VALUES(9,9,0,'Name: Eli Frost; Born: 1799; Trade: cooper','',X'68AE752B76AC8A2901AA6E27B62E292069A435A91C1AF8AF839625A84DAD23280B24C02A53A784AD09B0C9A21FA86BA2E42AC2283D20052AA3A0B0AF29A798240128CD293EA697272EA99C2C3A2FD5A82129BEAC44A6621FDF23C5A991282B286A2A072C44AE8E9FE1A4082CAB28D32C62A84FA87C1926ACC61A98A983AACA29691F7A9FA7A99D1CE8AD87AB422C9126AEA76B23A02DE6A42F2A1CA4C729D72573A26428BFB0722467A571251CA70D2C45A921A67DACFFA43A1863968AAD5E2A452814257BAC59321E2C1AA2D6A644295AA5DA2986A05B278729D420EFA8BE2608B15C27CC238828D0ACE9298628C7A41A28F2298EAC1424CAAD9AA85A28008029AC27A03E2853309F2BA9256C2816A81BAD5CA52CAF1AA5AAA2A0A19FA1932D04ABBBA87B22BBA28428322998AA1B2CF0280EAA921E52ADC72B8A28D925CE2C4F2CCA272A25E51F5FAD82ACE6192923C5A4E02A74A7DA26F5AAB2A0CE2D102C192B50279E1CF1A603AC7EA429AA24A4D0A6A726B4ABCEA3A392BF2ADF14A62C60AA24AAB2A567AA7A9C86A972A798A25AA444A466A4372C332B3928CA9BFCABD2AC322AC41CEA2C429F60220AAC04AAF927102EECA8C1A30726E9A8DAA90000D0A2F1A8672815A1D31CBDAC251B0C2C7A26282A1D2C1E1F702DB323F62A252BBF2AE72B3E2892291A0CD62C40B04DAC45A86FA155265B2BE824A929F0AA7424EFA7B72839A65830092CC7287226FE1D0626BF2895A27930CB9F9EAB4CAA251B88A5242DB59ED52CFFAD8222539B492CFC1C871A182DA1A203AC772EE5A3ED9CC825BAA1F0ABBFA324A6BB9D5C2DEAA88CAA0BADB7AB4E24A9AB3C22BC21E22A6AA9921EC624342FA5A7A710472AB92CBF2CE9A27E9E70A974A331AEE3AD008091ABD0A1E6AF2120DA27202CC4A4CDA3F4265A2E6CA1652275A2A7A92827F70DD2ABB623B7A463A46C13F524822C1F2DF12995ADDF24BC23B122FFA531AC8A30C1A5F1A9B12BA7A82BA954A69816DDA64222242C4A2476A703288CA1E421B0ACA429CDAB77A84FAC5F2A211DBD22661684AAF024A10F9BA6239DADA06F24FFA6',0);
INSERT INTO "passages" VALUES(16,14,0,'Amy Lowe died in 1871.','',X'1DA6B3A832A83D19A726872ABBA886284A28759B2D2A6C2808A6F4A8DAA8B32C86AEDB16AAAB022D68AE1729D4A4D12D1325B927D7A4CFACDDA6D62853AFC6A529A63E2D572A7324452733ABC0ABE32A2AA7FB21B99348A768ABBCAB2DA9FD9C94280498AD2007A4B3220029DF2C5B25DF2A132929A9BD1DB19FDD2BEB9423974D28D2A8C4A5E9AFFC2829A94AA95E1ED0ADE628EE28D6A2712EE7206A2870A0F5A5A1AC38249822342B78A2F4A9D2ACDE19EAA413ABA5983F20C625F1288B2CEDA9BEA8BFA07A294BAC57215924E5A8AE292C9A48A104260AAB3D2A7928B5AC942F1725032FB9A05DAACBA89920DDA4C42614AA59AB64276DAA6C2C182A0080E926D2A6012150A3D52BA6AB562B64A66E2CFFA7662C14ABACAA78B093A14A28C41D0C23FB2E29A47A26C724D2A1A1253B25D5A575AA93242498A220671CBB1FE32567A854A441172F2947A870A6F32CE824B6A48E2B9B2282261229AF29BF2D562E30A4432642A605AC092E21A9A02D9EA166AC0E2E671C791C58301B2BAF2A75A1D0AC192684AC9EA86D2B2FA864AC9EA05AAE71AD4CA85BA91D9C4529E6A7252F11298728CA270D24DCAEA5A92825A7AC3C2431A9672FAA2B68AC9CA80000F2A1DAA47BA629297E2A0DAAF0A81C9FBB296BADB72C9AAA01A5942912297223D3AA7AA4961A6DA73DA6BBAA20B1E128A6A9999E68A74B2545AABCAC632DA59E12A495A1E3AD46A5341D45A8651D31AE012B26A8E12A492CDF29ECA17D2583AE1C24B9A149AB28A9E92C352C56A9752B30231013C32CF4A50C2011261FA52D2B701BB4ADB0176F9F7AAC83A8842A1E2E2024342CD7A7E2290CA8D02ACC2BF42B49A96428A1A7502C7EA814291A1C74A9522384ABF9AA54B0C02EF7ADD0A800801226032B46A883AE2727541CAF2D1D2D91AAC32A22AD852C2A218A2C222C01B01C2C57A4919E2724132407A19222589C602C2E280B25B22832AE262A9EACC7286F1AA427042916A9942C4C1A7EAEF8A2C19CC727079C72AE7E2E5326992CB12726228F2C222CAD28DCAA2F96F5A6E2AC8E142CA611A7CFA2A92A269A002DCD93',0);
INSERT INTO "passages" VALUES(17,15,0,'JOHN TARRY sworn.

Q. Were you born in Dublin?

A. No. I was born in Cork.','',X'C91B6B2CE62640A544273429462927A8248D7FA8032851ACE4A8849F68ACA42431AE45A80521079D28A63B2AE3233E2A3B29F9A83D2AF82D6D231E2218A8A629BBAFDF24DC2A7C1D5DA3682DEF2C4024A99D0AAE86A3C82E922A122D4BA55F2526A9639521A9B0224EA62FA6892C17AA8F24DF28D7A0C0A4B5A56C2A9CAA17929E24402D0AA4EEA9FBA067AEECA53DA7CD28AD2D3CACD4AC9DAC322DD2A6052AAC9862ACD6AD1A24D728BAADA12568A7B1AAC89EE229B7984FA4912C00273FA48CA7D92909ADF729EEA70C2A11ACE42CE42A9F2895A7F4AC3C8172A4282694AC479D0EA79D2ECFA301A4672D37A875A80025CE3100A7472A8FAF4C9C672B00803716231D5019DF2E812538AA08AC32A46F283F2661296BAF30A4D4AD25AC3F30169AEBAA9BA9F21EE0202027C22989A62DA653ACD629C4A2B72FEC20412212A41C210CAD042E6E26562080AD67224E28F1A7F5A0BC29411D7BAC74A2EA1B5825B22AEAAD19A4A9AA43AA2D13A72B8CA63524CA27DD254C2BD4AA011DFC204821AAABD9AA45AD0F2B062BF0A9012E12A7542600AA1DA4B12748A59D2B49AD7CAA8BA9462ECC9F37A6EB25081EE42D59AC7A220829DCA97828B12E62AF07A800006E2828A42623029CFF1E6BAC8C2CA5A8A6A5DFA12296D2217027F0AACAA03329871A4030342A532A4110B48E1CACDF25C31AF3A48F23F12C208F23AD1F1E172706AC31ADD1AE032F152EEC288AA50425EFA900A497AE6829A3A976A951A8FA2B51A60BA6FD9D88290FAA8DA9031D642C79A95C1CDA2E930E40266C9DCEACA8ADCE2775AAE2AD7C2916284EAA0EA698A6692739A8E8A5A090EE2289239A2631AAD6A7DBAA1BAC2F2BDDAA61A7812DDF9C362B03A9E12B2AA4A2A17AACEC2B00809A28F52BAAA83228E9AA13AAAF2BFD2A84A000AC0FACD51CE9A015A50721E521E7A87F2C7AA61F2A612DAB2CBCAC0B2C34A81520C02D661A3CAE12A7062BB823692501AC262ABB29EEA795A8811AC1A8A0AC6DA6FC1D901FC3ACEDAC4B27A92B57A86F9D842BFB272428FE29702E69240316BF1F08A0A5A0622FCCAB5D2859AC',0);
INSERT INTO "passages" VALUES(18,16,0,'Hull, 3 May 1901

Dear Nell,

The vicar said that Clara Holt was born in Cromer. I never married Hugo Marsh.

Yours sincerely,
Lena Roth

','',X'7DA314AA21298325E59B6F2A71AC2427D5A5C02785A25BA7192490ACA5AF5B2881AF61ABD32EA42EBAAD53264DA8B4A52F2579A67C2677A96AA7592CC32A3828FD280F279E2881170A2D6A28A12BB22971ACE9AE3625CEA817A5C3A1082C3CA84BA5962B0BB014A1D5AD6B27731EB2280027E62E87A3F52041AC93A5AAA41E9E48A76B29D3AC4417DF29D325BB1E9C1C3D29F9A660A5C1A67B2718295EA4E6A5D3B0B0A90613E82873AA89211F297FACA6A2861CB02793A894A87A2742A58FA10BAA152D9A9B0DA1DFABF62DF7A40E2AC926AD2C22A59FA976ABE21992286914C1A2EF28952AC7AB932006AB7C9682A7A512C6A71CAF9FA7A2AE8EA82D2C000097ACDD24512897288126B8281DACF6243626639FD7A2C1A7989CDBB076AE6B2DCDAA2327CAA4E620D62B832743A78EAD56A608A4D12ACEA803236A26852B3227652DB0AA972D9B286B237AABEAAA1F2F66A805AB342D532632ACA9A3E72BC7249730BAACCF2944ABB1ADF52A612C6DA3B6AB59A5ED28FA20991DC2A9EB2F34A71494CDAEAF2E4AA7532A05A86528ACA2649C2EAF29AABD2B052902203126609C35A8602D309B3E2B2B2672ACD81AE4245BAEC12D36A4A62BF39ECBA9C3AC0080F1A443AD652855A414AE672411294C26542CDC27072453A04826A1A058AD652BE5A7412272A888A8F1277E20F6A2B428F79ED92D812E222CCCAA1AAADB22E7A6BCAA67AD5420492DE622EA268DA29EA616247318F9A413A57D1EAFAE23A66525002E572CA895881D28A3A1298D278DA8FE1BAAA9291985A237A8162B6BAA5729072C94A6A2A9EFA938A8BC2932266B9DAF2499205EA8801D952A74AD03A62B2888A8162C822C472A21B0FCAA212AFAA97C2CF8A8612C4EA842A1A6AF899E0080C31B0F2C22A5B61E72A49FAB8928C12100AEAB2A8EAE231E182CCFA8712F08AB242888AC20A9B921F428A622C2279B2BBC24742AA72E9BAB139D90A61321EE2ACA1838A6129E35296C2DC0A9C8AF542980181EA895202DA3D3A89A1B2724942BDC19652D4927912B29A27BA9C2AC5D0F21A85127DE2487286627C0270223C0A1',0);
INSERT INTO "passages" VALUES(19,16,138,'Hull, 9 May 1901

Dear Nell,

I sold the mare to Hugo Marsh yesterday. He paid at once.

Yours sincerely,
Jonas Pell

','; 1901',X'27A5E029AE26D3A2E3AC19A8DC222728BDAA08A3FC8C001D4E29BDA97CAD6B2ABFAB8926C1270B2D2AAE1CA6B9AB44A4112DE3A4AB291B154AADBD9C5EAC91A94D2AD82A4C29261CA02959AB08258A8B07A37CAE66238EA623A7EB2B1C2F7E22102A912DC6A4C3A8E3AC529C44A5792C8922952B4FA60AAC55ABAF29CEA80E2B0AA403202FB01BA94FA9C9A4B72EC9A92726CBB0C69D6D250E2AC02519A5F6A5D7AF4BAA53A710A8F6A937A2822D37A9BF2CF4A66C3017A23CABD625389E84A01225702E17A27A235E29AB2C832811A56424AD2AE425C718AAAB0CAAFFACA5A7D624F82A5422D52714B00EA8632AABAF852EB429EFAC77A5ECB09328432C00800AADFEA1D01DBB267B2A892626A53D2177AA70223E9C2CA902A824ACE6AEFE25312B1AAB922C101BFA2810207A1F39A808A648A0B3A4F0ACCE285E2C162C66280E2CD2A773A5902826205BA7F9A35E254F2884A8CD298028A7A4B6A1482B5E30FA2FCFAAAB9C76ADE0AC602ADB27D0AD14A603A075AD63AADB23752C2E300F167FA985AD80A152206CA5BA1C0C28692642A174AE62A994992B2B37AA372B32A91C9DC229A39D3B2F8927102C4525298DD0A45E29D49D8228DFAB95AC8C240080EB2561A81029972B8EA8AAAA3A226AA2BF2D8C2D16B07994B429E0A84EA2C89C52A0CCABAC2991A92C9D6827FD24991F0BA8FF2CC426C521F6AD3DA9DFA933A100A9E6257BA79D29EA2D5C25AE9A7A291128A6AD42214C22352C6FAE0C9E3120012C812B81206D29082BE42A462528297E2821A860289B23A4A4482958A80629912723A98F25B7AC8FA938A7A6281424BFABCDA46BA5812DA618DFA7851A112970A0319C6A2C3A2CCEAA75AC5C28F5A1471DBBA0F2282FAC882599AE85A60080591DAB2CF1A84FA4042CF5ACAB26A22B62ACEB282FACB42194278AA6622B05AB6E2A27AF9CACA1A9E7244C2C68AA6CAB02ABA0210C2D0C2D55A4DFA94BA0621DAF1D87AEB828F3214B245622A5A5E3AB38A466230AA806A3AB2B362C71A51EA07D23A9245FA30A2AAD2ED1258EAEE3A68AA2B42A1A27B527F9A48A1A1AAC48A4',1);
INSERT INTO "passages" VALUES(20,16,256,'Hull, 20 May 1901

Dear Nell,

I hope to marry Clara Holt. She keeps bees.

Yours sincerely,
Martin Quill

','',X'D8ADF724942C072796AE4D2DBC25532456AA942AA5126621B6160DAC07ADF02DCDA071A5F6277E2D5FAF9AA97AA9619E752041A40C1E87AA61AC112C04A33E2BCC2BB52D5A2B65A5ED2B51A59C2D362B65AB5BA7841D53A6D2AA231F3E2B98228322BA2889AE69A0C4ADB424372A232BC92A1628929E39A9FAAB932BB724761551A889A50FAF4121262C1FA60C2674A5D4A82EAB251F8B18832AB8A2FC25599E23B12DADF11AC627D6AF2EA97A1D99AA8E16C5A0281CC3A87BA004AA17289EA473AC0F227E26D61F02A9762C9221BA2136A08326501DBBA8FAA2781AA724769FD522832A60A7B4A825A90EA9492D09AB462C5D964FAE36A52EAB37AAD82B0080C5AAF822F520AA30262DFD29B7A2A89CD6A5D5A861A6E21D76AAA1ADC5AF2C2D021F8CA1F225DB288F2BA7AD41A66CA92921A61C631D28A51A2BE025512EE72CCE2EC4AC4D292429D4205DA8AFAA6E29FC9D1F250D2DCF1C29A277184129B52EC53169AD6A297CA950AD652FE42961A94F25ECA181A674942728729CC92D42A26C2EAAAC5F246E8D699ACB26D124649886A456AD95AD0D29972ADDA9888D88AC2324142ABD220C2C1D2709AE0096BBA671AC432BF0A72A2BF413E9A755AC0080BCA2F9AA4AA47526A9A746A23F2A3BA17E2D59293DA857AC622C6428F8ACA327F126EFA1A8A574ADF0ABC9202DA770A625A1C22C262B342803AC32AB0FACAFA9BFA9FC803D28BE2AB92BADA77CA2A393CBA3C5ABBD9955A1222A5FAC63A0192AE928922DF3245188481E402D7620C11E712876A44F2AA3AAD49ED323FDAAD4291D164EA7D0A2DBA820AD51A5B32A8625C4A7E32231ACE72B0E2C7EACB7225D2B41AACB244F210130E6A8B8A97DA6BD27852860A4FFA8BEA8B72830B1789B0080EEAAC522FEAB2AA8A52C0DA17828FD21C4AC5E2928AE9120E12722AA642F43ACF62718AD03A7241804289F29DCA5949809AD3D26442F3A9C42AC7D2BC4A2852A72272EA895A90222FE2C412715AC05A77324D526F5AB98A79F2149196027BE24419D1C2F24A0242C9D2612A626B0459E32A5962400291F2D1D25881EF6208FA5',2);
CREATE TABLE profiles (
    id INTEGER PRIMARY KEY,
    digest BLOB NOT NULL UNIQUE,
    data TEXT NOT NULL,
    entity TEXT,
    ruling TEXT
);
INSERT INTO "profiles" VALUES(1,X'64C3239E14518602BC3B433FC76173A6','{"names":["Silas Crewe"],"kind":"person","sure":true,"document":"ef5aacf8e3250fd553e0eded5e734f64","is_subject":true,"born":[1701,1701],"died":1760,"period":1701,"context":["weaver","york"],"trades":["weaver"],"places":["York"]}','silas-crewe.a558b617',NULL);
INSERT INTO "profiles" VALUES(2,X'18325BFD8E1F168C1832204BDD50C2FD','{"names":["1701"],"kind":"date","sure":true}','date-1701',NULL);
INSERT INTO "profiles" VALUES(3,X'71E290ED9EE40C06FD515BEAC3D32215','{"names":["1760"],"kind":"date","sure":true}','date-1760',NULL);
INSERT INTO "profiles" VALUES(4,X'385C5F3669B8DC00C1609DB11BB93873','{"names":["York"],"kind":"place"}','york',NULL);
INSERT INTO "profiles" VALUES(5,X'C2C6EF7BF8B75FC52E2591F823B51A04','{"names":["weaver"],"kind":"text","sure":true}','text-weaver',NULL);
INSERT INTO "profiles" VALUES(6,X'521794FCC75B0183918DB230EAC5BABD','{"names":["1850"],"kind":"date","sure":true}','date-1850',NULL);
INSERT INTO "profiles" VALUES(7,X'093B507E30EE86105189C02B00AA2CE1','{"names":["Ada Vane"],"kind":"person","document":"406d72d4b79c0acc6442e6af5eb865ec","pronouns":"female","born":[1850,1850],"period":1850,"context":["antwerp","leeds","oost","piet"],"birthplace":"Leeds","places":["Antwerp","Leeds"],"company":["Piet Oost"]}','ada-vane',NULL);
INSERT INTO "profiles" VALUES(9,X'4D935F605D04FE648753EFC002D6BB4D','{"names":["Leeds"],"kind":"place"}','leeds',NULL);
INSERT INTO "profiles" VALUES(10,X'8AB91A7F1F5AE35C9C20DAAC05FC0B16','{"names":["Antwerp"],"kind":"place"}','antwerp',NULL);
INSERT INTO "profiles" VALUES(11,X'D9E0C8971C133CDF45718609CEEE2CBE','{"names":["Piet Oost in Antwerp"],"kind":"thing","tentative":true}',NULL,NULL);
INSERT INTO "profiles" VALUES(12,X'363EBF6E4C4354F604AA6DD64B6A9182','{"names":["Oost in Antwerp"],"kind":"thing","tentative":true}',NULL,NULL);
INSERT INTO "profiles" VALUES(14,X'9F79D717726DE795A36115828533E49B','{"names":["Heron Press"],"kind":"organization","sure":true,"link":"Heron Press"}','heron-press',NULL);
INSERT INTO "profiles" VALUES(16,X'68D4C0C2394AD0DE59E5F7A88A039DA2','{"names":["Ghent"],"kind":"place"}','ghent',NULL);
INSERT INTO "profiles" VALUES(17,X'467FF08EE251B442CF94DCAE3B8161AB','{"names":["miller"],"kind":"text","sure":true}','text-miller',NULL);
INSERT INTO "profiles" VALUES(19,X'C3285721210C3585A9DB2B9E948BCDE5','{"names":["Zoë Hale"],"kind":"person","document":"2d8feacf52bf6145a5e69d60710aab60","context":["birch","bruges","tom"],"kin":["spouse Tom Birch"],"places":["Bruges"],"company":["Tom Birch"]}','zoe-hale',NULL);
INSERT INTO "profiles" VALUES(20,X'238672709DFFFB4C1DF71B2E878AEEAA','{"names":["Bruges"],"kind":"place"}','bruges',NULL);
INSERT INTO "profiles" VALUES(21,X'5A645CDA359D31EF6E01EE14729645FB','{"names":["Zoë Hale in Bruges"],"kind":"thing","tentative":true}',NULL,NULL);
INSERT INTO "profiles" VALUES(22,X'141EE1D804857245AC0FBA4131BC125A','{"names":["Hale in Bruges"],"kind":"thing","tentative":true}',NULL,NULL);
INSERT INTO "profiles" VALUES(23,X'207D3DA31D1ACA1D77D64CAE2B4C9BDE','{"names":["Silas Crewe"],"kind":"person","sure":true,"document":"65faab93c3526df82c0acebd2cd6e90b","is_subject":true,"born":[1890,1890],"died":1955,"period":1890,"context":["dover","pilot"],"trades":["pilot"],"places":["Dover"]}','silas-crewe.448c8a16',NULL);
INSERT INTO "profiles" VALUES(24,X'EF620B21BB84417CC16ECF32AE8FAA9A','{"names":["1890"],"kind":"date","sure":true}','date-1890',NULL);
INSERT INTO "profiles" VALUES(25,X'6AD927F1C370BDF5116A2458EA8FFFCC','{"names":["1955"],"kind":"date","sure":true}','date-1955',NULL);
INSERT INTO "profiles" VALUES(26,X'BBFD35A79772EFEC6ADC3B76436DB032','{"names":["Dover"],"kind":"place"}','dover',NULL);
INSERT INTO "profiles" VALUES(27,X'38DC082B0C06FD1734BF0F14AAF102D6','{"names":["pilot"],"kind":"text","sure":true}','text-pilot',NULL);
INSERT INTO "profiles" VALUES(28,X'76B63CE032D91B64FFA0E00535CF7E39','{"names":["Ada Vane"],"kind":"person","sure":true,"document":"b23f46a92d18076ae6413305000f566b"}','ada-vane',NULL);
INSERT INTO "profiles" VALUES(30,X'8EDEDE91AB0E2B1EB7CF530B6FAB7D79','{"names":["Heron Press"],"kind":"organization","sure":true}','heron-press',NULL);
INSERT INTO "profiles" VALUES(31,X'5407FE7CF777CE2161CDF72D63ABD675','{"names":["Heron Press in Antwerp"],"kind":"thing","tentative":true}',NULL,NULL);
INSERT INTO "profiles" VALUES(32,X'D5E2D3FA7B42355646E7A969D7574E28','{"names":["Press in Antwerp"],"kind":"thing","tentative":true}',NULL,NULL);
INSERT INTO "profiles" VALUES(33,X'B34219998351A7EE15FF0B4DE6CAE408','{"names":["Piet Oost"],"kind":"person","document":"406d72d4b79c0acc6442e6af5eb865ec","period":1850,"context":["ada","antwerp","leeds","vane"],"places":["Antwerp","Leeds"],"company":["Ada Vane"]}','piet-oost','1.0*');
INSERT INTO "profiles" VALUES(34,X'F5F939EEA02F246AB597A1D58B37B4A9','{"names":["Pieter East"],"kind":"person","document":"33df44d349c180643e2f7b1845629aab","context":["heron","press"],"company":["Heron Press"]}','piet-oost','1.0');
INSERT INTO "profiles" VALUES(35,X'559F12396FE2A89B5B7D4B71185FA773','{"names":["Piet Oost"],"kind":"person","document":"b23f46a92d18076ae6413305000f566b","written":1872,"period":1872,"context":["antwerp","heron","press"],"places":["Antwerp"],"company":["Heron Press"]}','piet-oost','1.0*');
INSERT INTO "profiles" VALUES(36,X'1E3EEED31A990A399736668FEE686E27','{"names":["Tom Birch"],"kind":"person","document":"fae40fa5b1f157f9222cd5f1611cde70","is_subject":true,"context":["ghent","miller"],"trades":["miller"],"places":["Ghent"]}','tom-birch','2.0');
INSERT INTO "profiles" VALUES(37,X'BAF91722E7F246DBCF59001FAE231970','{"names":["Tom Birch"],"kind":"person","document":"2d8feacf52bf6145a5e69d60710aab60","context":["bruges","hale","zoe"],"kin":["spouse Zoë Hale"],"places":["Bruges"],"company":["Zoë Hale"]}','tom-birch.fc589b8b','2.1 apart');
INSERT INTO "profiles" VALUES(39,X'1D23715687237B420B2EAD4FB7634AF2','{"names":["1801"],"kind":"date","sure":true}','date-1801',NULL);
INSERT INTO "profiles" VALUES(41,X'530AAB0E83EB747551B935B5B2074F72','{"names":["1799"],"kind":"date","sure":true}','date-1799',NULL);
INSERT INTO "profiles" VALUES(42,X'E3C74FDD7780B271C9511BDD4B71D073','{"names":["cooper"],"kind":"text","sure":true}','text-cooper',NULL);
INSERT INTO "profiles" VALUES(70,X'BEF93C48F988467AC062AB8A205152F5','{"names":["1871"],"kind":"date","sure":true}','date-1871',NULL);
INSERT INTO "profiles" VALUES(71,X'F986337EB4B014790D5B0F3E5EC9BD9E','{"names":["Amy Lowe"],"kind":"person","document":"12faf0e640375fc03c4fde2b84f6d2f1","died":1871,"period":1871,"context":["deceased"],"trades":["deceased"]}','amy-lowe',NULL);
INSERT INTO "profiles" VALUES(72,X'AF066319CCE5D18142F2783CCA4FD42A','{"names":["John Tarry"],"kind":"person","sure":true,"document":"508d6d322f54a4b2031aec8aa37a1086","written":1880,"period":1880,"context":["cork","dublin","witness"],"birthplace":"Cork","places":["Cork","Dublin"]}','john-tarry',NULL);
INSERT INTO "profiles" VALUES(73,X'D07461CF03D0D742DED56E175C4D27C1','{"names":["Dublin"],"kind":"place"}','dublin',NULL);
INSERT INTO "profiles" VALUES(74,X'BE43213CA8CF820D2C53ACDFF5036DD7','{"names":["Cork"],"kind":"place"}','cork',NULL);
INSERT INTO "profiles" VALUES(75,X'0845DCEE34DC818070983098B2FFD8F2','{"names":["the questioner"],"kind":"person","sure":true,"document":"508d6d322f54a4b2031aec8aa37a1086","is_nameless":true}','questioner.00ff3d66',NULL);
INSERT INTO "profiles" VALUES(76,X'6508B995E4A88E7F2073CAD2D98FF4AD','{"names":["1901-05-03"],"kind":"date","spellings":["3 May 1901"],"sure":true}','date-1901-05-03',NULL);
INSERT INTO "profiles" VALUES(78,X'973105390241CCCA931765CC62E595C9','{"names":["Nell"],"kind":"person","sure":true,"document":"fb5ecec1dd14a5f2d40c9a31c6b9e3f4","written":1901,"period":1901,"context":["clara","cromer","holt","hull"],"places":["Cromer","Hull"],"company":["Clara Holt","Hugo Marsh","Lena Roth"],"correspondent":"from Lena Roth"}','nell.800d6af0',NULL);
INSERT INTO "profiles" VALUES(79,X'045549941C878315264BB0C3D8788A8E','{"names":["Hull"],"kind":"place","sure":true}','hull',NULL);
INSERT INTO "profiles" VALUES(80,X'E46C24AD5DEDEA76AD650C9577A78CA1','{"names":["Clara Holt"],"kind":"person","document":"fb5ecec1dd14a5f2d40c9a31c6b9e3f4","written":1901,"period":1901,"context":["cromer","hugo","lena","marsh","nell","roth"],"places":["Cromer","Hull"],"company":["Hugo Marsh","Lena Roth","Nell"]}','clara-holt',NULL);
INSERT INTO "profiles" VALUES(81,X'ED9E7B817ED9F851420A43B58C34A3F2','{"names":["Hugo Marsh"],"kind":"person","document":"fb5ecec1dd14a5f2d40c9a31c6b9e3f4","written":1901,"period":1901,"context":["clara","cromer","holt","lena","roth"],"places":["Cromer"],"company":["Clara Holt","Lena Roth","Nell"]}','hugo-marsh',NULL);
INSERT INTO "profiles" VALUES(82,X'74BC4280C7C49CB1C9486E8B50E4AA12','{"names":["Cromer"],"kind":"place"}','cromer',NULL);
INSERT INTO "profiles" VALUES(83,X'CB740733D400E1E252F12AAD7760C149','{"names":["the vicar"],"kind":"person","sure":true,"document":"fb5ecec1dd14a5f2d40c9a31c6b9e3f4","written":1901,"period":1901,"context":["clara","cromer","holt","hugo","lena","marsh","nell","roth"],"is_nameless":true,"places":["Cromer","Hull"],"company":["Clara Holt","Hugo Marsh","Lena Roth","Nell"]}','vicar.0af7c69a',NULL);
INSERT INTO "profiles" VALUES(84,X'9CC4B6B18B078DB9F81185E82B526F9E','{"names":["Dear Nell"],"kind":"thing","tentative":true}',NULL,NULL);
INSERT INTO "profiles" VALUES(85,X'33C325DE82DC53DBD53C4CD891CEC386','{"names":["Yours"],"kind":"thing","tentative":true}',NULL,NULL);
INSERT INTO "profiles" VALUES(86,X'1CC2B2775ADA92D950B6C2B84006BE15','{"names":["1901-05-09"],"kind":"date","spellings":["9 May 1901"],"sure":true}','date-1901-05-09',NULL);
INSERT INTO "profiles" VALUES(87,X'DE0F8C9265D88DFC7F84CEEFC6230EAB','{"names":["1901-05-08"],"kind":"date","sure":true}','date-1901-05-08',NULL);
INSERT INTO "profiles" VALUES(88,X'28F66E005002C2F364F70BEFB6313A8B','{"names":["Jonas Pell"],"kind":"person","sure":true,"document":"fb5ecec1dd14a5f2d40c9a31c6b9e3f4#1","written":1901,"period":1901,"context":["hugo","marsh","nell"],"places":["Hull"],"company":["Hugo Marsh","Nell"],"correspondent":"to Nell"}','jonas-pell',NULL);
INSERT INTO "profiles" VALUES(89,X'D646F0DBFEF7D7DF2639D8FA64B14444','{"names":["Nell"],"kind":"person","sure":true,"document":"fb5ecec1dd14a5f2d40c9a31c6b9e3f4#1","written":1901,"period":1901,"context":["hugo","hull","jonas","marsh","pell"],"places":["Hull"],"company":["Hugo Marsh","Jonas Pell"],"correspondent":"from Jonas Pell"}','nell.800d6af0',NULL);
INSERT INTO "profiles" VALUES(90,X'982FBBF4D83317AFDD894A9E9AC69EF1','{"names":["Hugo Marsh"],"kind":"person","document":"fb5ecec1dd14a5f2d40c9a31c6b9e3f4#1","pronouns":"male","written":1901,"period":1901,"context":["jonas","nell","pell"],"places":["Hull"],"company":["Jonas Pell","Nell"]}','hugo-marsh',NULL);
INSERT INTO "profiles" VALUES(91,X'DB3A5FC415A85434EC83EFC48CE83A28','{"names":["1901-05-20"],"kind":"date","spellings":["20 May 1901"],"sure":true}','date-1901-05-20',NULL);
INSERT INTO "profiles" VALUES(92,X'2F2DABDB0FCFA59D581F8FC5242B32FF','{"names":["Martin Quill"],"kind":"person","sure":true,"document":"fb5ecec1dd14a5f2d40c9a31c6b9e3f4#2","written":1901,"period":1901,"context":["clara","holt","nell"],"places":["Hull"],"company":["Clara Holt","Nell"],"correspondent":"to Nell"}','martin-quill',NULL);
INSERT INTO "profiles" VALUES(93,X'B72210A948A58AC3893070AEC0A59225','{"names":["Nell"],"kind":"person","sure":true,"document":"fb5ecec1dd14a5f2d40c9a31c6b9e3f4#2","written":1901,"period":1901,"context":["clara","holt","hull","martin","quill"],"places":["Hull"],"company":["Clara Holt","Martin Quill"],"correspondent":"from Martin Quill"}','nell.23c2a76b',NULL);
INSERT INTO "profiles" VALUES(94,X'B62AEA055B8F158A767AF9442BB09F48','{"names":["Clara Holt"],"kind":"person","document":"fb5ecec1dd14a5f2d40c9a31c6b9e3f4#2","pronouns":"female","written":1901,"period":1901,"context":["martin","nell","quill"],"places":["Hull"],"company":["Martin Quill","Nell"]}','clara-holt',NULL);
INSERT INTO "profiles" VALUES(96,X'6FC15AACA681DCA0982B5F3A9670688F','{"names":["Lena Roth"],"kind":"person","sure":true,"document":"fb5ecec1dd14a5f2d40c9a31c6b9e3f4","written":1901,"period":1901,"context":["clara","cromer","holt","hugo","marsh"],"places":["Cromer"],"company":["Clara Holt","Hugo Marsh","Nell"],"correspondent":"to Nell"}','lena-roth','3.0');
INSERT INTO "profiles" VALUES(97,X'65BF122FD1826AC44803AF7EB0900C0B','{"names":["She"],"kind":"person","is_nameless":true,"reassigned":3}','lena-roth','3.0');
INSERT INTO "profiles" VALUES(98,X'DB6615EDC3BE9174DEE747A2314E8339','{"names":["dealer"],"kind":"text","sure":true}','text-dealer',NULL);
INSERT INTO "profiles" VALUES(99,X'3D739C1268C9421E4145E30715F668A2','{"names":["Ann Frost"],"kind":"person","sure":true,"document":"e93c1f1de19fc7c9594b955e46fcc55c","born":[1801,1801],"period":1801,"is_row":true,"trades":["weaver"]}','ann-frost','7.0 apart');
INSERT INTO "profiles" VALUES(100,X'AC7D37A0311F8FAD0DE8483BAD714D8F','{"names":["Eli Frost"],"kind":"person","sure":true,"document":"0fddf655950037b15800e03d1ab2ba7d","born":[1799,1799],"period":1799,"is_row":true,"trades":["cooper"]}','eli-frost','7.1 apart');
CREATE TABLE reassigned (
    referent INTEGER PRIMARY KEY,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    decision INTEGER NOT NULL,
    was INTEGER
);
INSERT INTO "reassigned" VALUES(104,16,3,101);
CREATE TABLE referents (
    id INTEGER PRIMARY KEY,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    number INTEGER NOT NULL,
    profile INTEGER NOT NULL REFERENCES profiles,
    is_subject INTEGER NOT NULL,
    is_tentative INTEGER NOT NULL,
    mentions INTEGER NOT NULL,
    opening INTEGER NOT NULL  -- the position of the first sentence of its segment
);
INSERT INTO "referents" VALUES(1,1,0,1,1,0,1,0);
INSERT INTO "referents" VALUES(2,1,1,2,0,0,1,0);
INSERT INTO "referents" VALUES(3,1,2,3,0,0,1,0);
INSERT INTO "referents" VALUES(4,1,3,4,0,0,1,0);
INSERT INTO "referents" VALUES(5,1,4,5,0,0,1,0);
INSERT INTO "referents" VALUES(6,2,0,6,0,0,1,0);
INSERT INTO "referents" VALUES(7,2,1,7,0,0,2,0);
INSERT INTO "referents" VALUES(8,2,2,33,0,0,1,0);
INSERT INTO "referents" VALUES(9,2,3,9,0,0,1,0);
INSERT INTO "referents" VALUES(10,2,4,10,0,0,1,0);
INSERT INTO "referents" VALUES(11,2,5,11,0,1,1,0);
INSERT INTO "referents" VALUES(12,2,6,12,0,1,1,0);
INSERT INTO "referents" VALUES(13,3,0,34,0,0,1,0);
INSERT INTO "referents" VALUES(14,3,1,14,0,0,1,0);
INSERT INTO "referents" VALUES(15,4,0,36,1,0,1,0);
INSERT INTO "referents" VALUES(16,4,1,16,0,0,1,0);
INSERT INTO "referents" VALUES(17,4,2,17,0,0,1,0);
INSERT INTO "referents" VALUES(18,5,0,37,0,0,1,0);
INSERT INTO "referents" VALUES(19,5,1,19,0,0,1,0);
INSERT INTO "referents" VALUES(20,5,2,20,0,0,1,0);
INSERT INTO "referents" VALUES(21,5,3,21,0,1,1,0);
INSERT INTO "referents" VALUES(22,5,4,22,0,1,1,0);
INSERT INTO "referents" VALUES(23,6,0,23,1,0,1,0);
INSERT INTO "referents" VALUES(24,6,1,24,0,0,1,0);
INSERT INTO "referents" VALUES(25,6,2,25,0,0,1,0);
INSERT INTO "referents" VALUES(26,6,3,26,0,0,1,0);
INSERT INTO "referents" VALUES(27,6,4,27,0,0,1,0);
INSERT INTO "referents" VALUES(28,7,0,28,0,0,0,0);
INSERT INTO "referents" VALUES(29,7,1,35,0,0,1,0);
INSERT INTO "referents" VALUES(30,7,2,30,0,0,1,0);
INSERT INTO "referents" VALUES(31,7,3,10,0,0,1,0);
INSERT INTO "referents" VALUES(32,7,4,31,0,1,1,0);
INSERT INTO "referents" VALUES(33,7,5,32,0,1,1,0);
INSERT INTO "referents" VALUES(34,8,0,99,0,0,1,0);
INSERT INTO "referents" VALUES(35,8,1,39,0,0,1,0);
INSERT INTO "referents" VALUES(36,8,2,5,0,0,1,0);
INSERT INTO "referents" VALUES(37,9,0,100,0,0,1,0);
INSERT INTO "referents" VALUES(38,9,1,41,0,0,1,0);
INSERT INTO "referents" VALUES(39,9,2,42,0,0,1,0);
INSERT INTO "referents" VALUES(73,14,0,70,0,0,1,0);
INSERT INTO "referents" VALUES(74,14,1,71,0,0,1,0);
INSERT INTO "referents" VALUES(75,15,0,72,0,0,3,0);
INSERT INTO "referents" VALUES(76,15,1,73,0,0,1,0);
INSERT INTO "referents" VALUES(77,15,2,74,0,0,1,0);
INSERT INTO "referents" VALUES(78,15,3,75,0,0,0,0);
INSERT INTO "referents" VALUES(79,16,0,76,0,0,1,0);
INSERT INTO "referents" VALUES(80,16,1,96,0,0,2,0);
INSERT INTO "referents" VALUES(81,16,2,78,0,0,1,0);
INSERT INTO "referents" VALUES(82,16,3,79,0,0,1,0);
INSERT INTO "referents" VALUES(83,16,4,80,0,0,1,0);
INSERT INTO "referents" VALUES(84,16,5,81,0,0,1,0);
INSERT INTO "referents" VALUES(85,16,6,82,0,0,1,0);
INSERT INTO "referents" VALUES(86,16,7,83,0,0,1,0);
INSERT INTO "referents" VALUES(87,16,8,84,0,1,1,0);
INSERT INTO "referents" VALUES(88,16,9,85,0,1,1,0);
INSERT INTO "referents" VALUES(89,16,10,86,0,0,1,6);
INSERT INTO "referents" VALUES(90,16,11,87,0,0,1,6);
INSERT INTO "referents" VALUES(91,16,12,88,0,0,2,6);
INSERT INTO "referents" VALUES(92,16,13,89,0,0,1,6);
INSERT INTO "referents" VALUES(93,16,14,79,0,0,1,6);
INSERT INTO "referents" VALUES(94,16,15,90,0,0,2,6);
INSERT INTO "referents" VALUES(95,16,16,84,0,1,1,6);
INSERT INTO "referents" VALUES(96,16,17,85,0,1,1,6);
INSERT INTO "referents" VALUES(97,16,18,91,0,0,1,12);
INSERT INTO "referents" VALUES(98,16,19,92,0,0,2,12);
INSERT INTO "referents" VALUES(99,16,20,93,0,0,1,12);
INSERT INTO "referents" VALUES(100,16,21,79,0,0,1,12);
INSERT INTO "referents" VALUES(101,16,22,94,0,0,1,12);
INSERT INTO "referents" VALUES(102,16,23,84,0,1,1,12);
INSERT INTO "referents" VALUES(103,16,24,85,0,1,1,12);
INSERT INTO "referents" VALUES(104,16,25,97,0,0,1,12);
INSERT INTO "referents" VALUES(105,16,26,98,0,0,0,0);
CREATE TABLE removals (
    id INTEGER NOT NULL,
    location BLOB NOT NULL,
    part BLOB,
    fingerprint BLOB,
    was_last INTEGER NOT NULL,
    is_back INTEGER NOT NULL
);
INSERT INTO "removals" VALUES(1,X'09129310385E1045AAD72EC563B954FD24679E30CADCF9DB',NULL,X'F998813BD77DA7A06474ADE8',1,0);
INSERT INTO "removals" VALUES(2,X'09129310385E1045AAD72EC5CA3FAC3D603EBDB9FE4976D6',X'C935A0D44BE622989C419032',X'90B011A2E7A19E7E07D31EC2',1,0);
CREATE TABLE segments (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    author TEXT COLLATE NOCASE,
    recipient TEXT COLLATE NOCASE,
    date TEXT,
    place TEXT
);
INSERT INTO "segments" VALUES(7,0,65,'Ada Vane',NULL,'1872-05',NULL);
INSERT INTO "segments" VALUES(15,0,74,NULL,NULL,'1880-03-04',NULL);
INSERT INTO "segments" VALUES(16,0,138,'Lena Roth','Nell','1901-05-03','Hull');
INSERT INTO "segments" VALUES(16,138,256,'Jonas Pell','Nell','1901-05-09','Whitby');
INSERT INTO "segments" VALUES(16,256,363,'Martin Quill','Nell','1901-05-20','Hull');
CREATE TABLE sentences (
    id INTEGER PRIMARY KEY,
    passage INTEGER NOT NULL REFERENCES passages ON DELETE CASCADE,
    position INTEGER NOT NULL,
    block INTEGER NOT NULL,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    degraded INTEGER NOT NULL,
    speaker INTEGER  -- the referent who says or writes it
);
INSERT INTO "sentences" VALUES(1,1,0,0,0,45,0,NULL);
INSERT INTO "sentences" VALUES(2,2,0,0,0,35,0,NULL);
INSERT INTO "sentences" VALUES(3,2,1,0,36,74,0,NULL);
INSERT INTO "sentences" VALUES(4,3,0,0,0,9,0,NULL);
INSERT INTO "sentences" VALUES(5,3,1,1,11,44,0,NULL);
INSERT INTO "sentences" VALUES(6,4,0,0,0,32,0,NULL);
INSERT INTO "sentences" VALUES(7,5,0,0,0,37,0,NULL);
INSERT INTO "sentences" VALUES(8,6,0,0,0,45,0,NULL);
INSERT INTO "sentences" VALUES(9,7,0,0,0,18,0,28);
INSERT INTO "sentences" VALUES(10,7,1,1,20,65,0,28);
INSERT INTO "sentences" VALUES(11,8,0,0,0,42,0,NULL);
INSERT INTO "sentences" VALUES(12,9,0,0,0,42,0,NULL);
INSERT INTO "sentences" VALUES(36,16,0,0,0,22,0,NULL);
INSERT INTO "sentences" VALUES(37,17,0,0,0,17,0,75);
INSERT INTO "sentences" VALUES(38,17,1,1,19,46,0,78);
INSERT INTO "sentences" VALUES(39,17,2,2,48,74,0,75);
INSERT INTO "sentences" VALUES(40,18,0,0,0,16,0,80);
INSERT INTO "sentences" VALUES(41,18,1,1,18,28,0,80);
INSERT INTO "sentences" VALUES(42,18,2,2,30,80,0,80);
INSERT INTO "sentences" VALUES(43,18,3,2,81,108,0,80);
INSERT INTO "sentences" VALUES(44,18,4,3,110,126,0,80);
INSERT INTO "sentences" VALUES(45,18,5,4,127,136,0,80);
INSERT INTO "sentences" VALUES(46,19,6,5,138,154,0,91);
INSERT INTO "sentences" VALUES(47,19,7,6,156,166,0,91);
INSERT INTO "sentences" VALUES(48,19,8,7,168,208,0,91);
INSERT INTO "sentences" VALUES(49,19,9,7,209,225,0,91);
INSERT INTO "sentences" VALUES(50,19,10,8,227,243,0,91);
INSERT INTO "sentences" VALUES(51,19,11,9,244,254,0,91);
INSERT INTO "sentences" VALUES(52,20,12,10,256,273,0,98);
INSERT INTO "sentences" VALUES(53,20,13,11,275,285,0,98);
INSERT INTO "sentences" VALUES(54,20,14,12,287,314,0,98);
INSERT INTO "sentences" VALUES(55,20,15,12,315,330,0,98);
INSERT INTO "sentences" VALUES(56,20,16,13,332,348,0,98);
INSERT INTO "sentences" VALUES(57,20,17,14,349,361,0,98);
CREATE TABLE shelf (document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE, title TEXT, shelf_mark TEXT);
INSERT INTO "shelf" VALUES(15,'The trial','MS 4/2');
CREATE TABLE sketches (fingerprint BLOB PRIMARY KEY, sketch BLOB NOT NULL);
INSERT INTO "sketches" VALUES(X'90B011A2E7A19E7E07D31EC2',X'0176E71AB1B3936665A8D64848F5380E6A54D36ED1E8E17FF25E28BC72A487FC83037663FB1B1C2C5254816C931664DAE53155D7C0C08EA3D3AB88A13269AA8621921AF1814294B8FA837C4BA26C1533398658422F55622D0EEE07E51C6F8420EFDB33A5F0FF893CFD319FCA76E93BF0A00B75B65778C459A88AAECFA1EE922524E224E2');
INSERT INTO "sketches" VALUES(X'F998813BD77DA7A06474ADE8',X'4E455C7FB107C889B3919AA146C93C30BF66A7126C2585A3E2B8485321A6321946210484EBFAA72D01B2E1903208E9DF5B01C99EBF1E039B235BE26F70155AFFD8773DA2061A741D2F04618AE90E2DED812171535FD3CAC2266B98FE423617A65F504FE433C2C71370635560C5B7A712B06F3F74FBBA5439758C9D8183EA710C4C55F563');
CREATE TABLE stale_blocks (block TEXT NOT NULL, key TEXT NOT NULL, PRIMARY KEY (block, key)) WITHOUT ROWID;
CREATE TABLE stale_documents (document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE);
CREATE TABLE stale_entities (entity TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE traces (
    id INTEGER NOT NULL,
    since INTEGER NOT NULL,
    document BLOB NOT NULL,
    digest TEXT NOT NULL,
    marks BLOB NOT NULL,
    anywhere BLOB
);
INSERT INTO "traces" VALUES(45,41,X'63B954FD24679E30CADCF9DB','10996cbd56c041cf45d7e12654a6efe0',X'C698154494D95D109A13526EEDBB22E8BC9C2DE1B57D027B81D3C8E2D9458D7960671A39',NULL);
INSERT INTO "traces" VALUES(41,41,X'15DE195CE297F06B911C0AEC','ba1c6d632e5351b598899b3e1672eb28',X'2D777FE72A66E57E1AE6A097275952F6C0BB22D2EC2EF9492A9019A34ED96A99064D163433C9DC07626CEEFC7640E7FA',NULL);
INSERT INTO "traces" VALUES(26,41,X'15DE195CE297F06B911C0AEC','ba1c6d632e5351b598899b3e1672eb28',X'3BD0F9D6A1C2F64B1D4506DC',X'6BB73204512D9DE680D32905');
INSERT INTO "traces" VALUES(50,41,X'15DE195CE297F06B911C0AEC','ba1c6d632e5351b598899b3e1672eb28',X'761602AA98B5C427F565BF00',X'6B7C984D3F192BE01CD8B1E2');
INSERT INTO "traces" VALUES(40,41,X'0CD0B7ADC0D2C66F9053BAF6','fb5ecec1dd14a5f2d40c9a31c6b9e3f4',X'19EB92DEDBCD8237EA7C716029BEAF80A8A3E9B4C5E52535',X'D814C13C09741926A8B63C1F');
INSERT INTO "traces" VALUES(40,41,X'0CD0B7ADC0D2C66F9053BAF6','fb5ecec1dd14a5f2d40c9a31c6b9e3f4',X'B876832AFD7DA5DAA9C82E5BCDA3A0726E59F3DC49CC93E9',X'D814C13C09741926A8B63C1F');
CREATE TABLE turns (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    speaker TEXT
);
INSERT INTO "turns" VALUES(15,0,17,'John Tarry');
INSERT INTO "turns" VALUES(15,19,46,NULL);
INSERT INTO "turns" VALUES(15,48,74,'John Tarry');
CREATE TABLE visits (
    location TEXT PRIMARY KEY,
    disk TEXT NOT NULL,
    folder TEXT NOT NULL,
    time REAL NOT NULL
) WITHOUT ROWID;
INSERT INTO "visits" VALUES('box/elder.txt','','2277516',1.79869862562718224518e+09);
INSERT INTO "visits" VALUES('box/letter.txt','','2277516',1.79869862641933870315e+09);
INSERT INTO "visits" VALUES('box/notes.md','','2277516',1.79869862642130017276e+09);
INSERT INTO "visits" VALUES('box/register.csv','','2277516',1.7986986270349702835e+09);
INSERT INTO "visits" VALUES('box/younger.txt','','2277516',1.79869862717292451851e+09);
INSERT INTO "visits" VALUES('chest/burials.csv','','2277440',1.79869864365887713428e+09);
INSERT INTO "visits" VALUES('chest/trial.txt','','2277440',1.79869864367642617224e+09);
INSERT INTO "visits" VALUES('chest/volume.txt','','2277440',1.79869864367744112013e+09);
INSERT INTO "visits" VALUES('chest/will.html','','2277440',1798698643.69109);
CREATE INDEX passages_by_document ON passages (document, start);
CREATE INDEX sentences_by_passage ON sentences (passage, start);
CREATE INDEX sentences_by_speaker ON sentences (speaker) WHERE speaker IS NOT NULL;
CREATE INDEX segments_by_document ON segments (document, start);
CREATE INDEX segments_by_author ON segments (author) WHERE author IS NOT NULL;
CREATE INDEX segments_by_date ON segments (date) WHERE date IS NOT NULL;
CREATE INDEX turns_by_document ON turns (document, start);
CREATE INDEX referents_by_document ON referents (document, opening);
CREATE INDEX referents_of_later_segments ON referents (document, opening) WHERE opening > 0;
CREATE INDEX referents_by_profile ON referents (profile, document);
CREATE INDEX subjects_by_document ON referents (document, opening) WHERE is_subject;
CREATE INDEX subjects_by_profile ON referents (profile) WHERE is_subject;
CREATE INDEX mentions_by_referent ON mentions (referent);
CREATE INDEX facts_by_sentence ON facts (sentence);
CREATE INDEX facts_by_head ON facts (head);
CREATE INDEX facts_by_tail ON facts (tail);
CREATE INDEX failures_by_source ON failures (source);
CREATE INDEX documents_by_location ON documents (location);
CREATE INDEX documents_by_digest ON documents (digest, location);
CREATE INDEX documents_by_fingerprint ON documents (fingerprint);
CREATE INDEX documents_by_recipe ON documents (recipe);
CREATE INDEX documents_displaced ON documents (own_id) WHERE own_id IS NOT NULL;
CREATE INDEX removals_by_id ON removals (id);
CREATE INDEX removals_by_location ON removals (location, part);
CREATE INDEX removals_by_fingerprint ON removals (fingerprint);
CREATE INDEX profiles_by_entity ON profiles (entity) WHERE entity IS NOT NULL;
CREATE INDEX blocks_by_profile ON blocks (profile, cluster);
CREATE INDEX blocks_by_cluster ON blocks (cluster) WHERE cluster IS NOT NULL;
CREATE INDEX entities_by_slug ON entities (slug);
CREATE INDEX entities_to_link ON entities (id) WHERE NOT is_linked;
CREATE INDEX names_by_entity ON names (entity);
CREATE INDEX anchors_by_decision ON anchors (decision);
CREATE INDEX anchors_by_digest ON anchors (digest);
CREATE INDEX anchors_by_document ON anchors (document);
CREATE INDEX ids_by_entity ON ids (entity) WHERE entity IS NOT NULL;
CREATE INDEX traces_by_document ON traces (document);
CREATE INDEX traces_by_digest ON traces (digest);
CREATE INDEX traces_anywhere ON traces (anywhere) WHERE anywhere IS NOT NULL;
CREATE INDEX reassigned_by_document ON reassigned (document);
CREATE INDEX amendments_by_sentence ON amendments (sentence);
CREATE INDEX entry_keys_by_entry ON entry_keys (entry);
CREATE INDEX fetches_waiting ON fetches (endpoint, is_done, subject) WHERE is_done = 0;
CREATE INDEX changes_by_revision ON changes (revision);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('decisions',7);
COMMIT;
