CREATE TABLE mselab_format (
	version INTEGER NOT NULL
);
CREATE TABLE mselab_rooms (
	code VARCHAR NOT NULL,
	teacher VARCHAR NOT NULL,
	started DOUBLE PRECISION NOT NULL,
	showing TEXT NOT NULL,
	revision INTEGER NOT NULL,
	PRIMARY KEY (code)
);
CREATE TABLE mselab_learners (
	room VARCHAR NOT NULL,
	id VARCHAR NOT NULL,
	number INTEGER NOT NULL,
	position TEXT NOT NULL,
	revision INTEGER NOT NULL,
	PRIMARY KEY (room, id),
	FOREIGN KEY(room) REFERENCES mselab_rooms (code) ON DELETE CASCADE
);
CREATE TABLE mselab_answers (
	id INTEGER NOT NULL,
	room VARCHAR NOT NULL,
	question VARCHAR NOT NULL,
	learner INTEGER NOT NULL,
	round INTEGER NOT NULL,
	response TEXT NOT NULL,
	PRIMARY KEY (id),
	FOREIGN KEY(room) REFERENCES mselab_rooms (code) ON DELETE CASCADE
);
CREATE TABLE mselab_ended (
	code VARCHAR NOT NULL,
	started DOUBLE PRECISION NOT NULL
);
INSERT INTO "mselab_format" VALUES(1);
INSERT INTO "mselab_rooms" VALUES('YHTPHP','29bcace43f3b93e2dc729db07294f189',1800000000.0,'{"lesson": "mse", "position": "step=square", "question": "answer/mse/double", "own_pace": false, "lessons": {"mse": ["mse", ""]}, "polls": {"answer/mse/double": {"round": 2, "stage": "open"}}}',1);
INSERT INTO "mselab_learners" VALUES('YHTPHP','c97c4d50c8a398518f9456a5924622a9',0,'step=square',2);
INSERT INTO "mselab_answers" VALUES(1,'YHTPHP','answer/mse/double',0,1,'twice');
INSERT INTO "mselab_answers" VALUES(2,'YHTPHP','answer/mse/double',0,2,'four');
CREATE INDEX mselab_answers_by_question ON mselab_answers (room, question, learner);
